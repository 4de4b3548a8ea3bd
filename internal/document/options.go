package document

// Options say how to read a file. The zero value suits most.
type Options struct {
	Format   Format
	Encoding string // see Decode
	Lines    bool   // each line of plain text is a record
	Field    string // the column or key that holds the records of a table or of JSON
	// Where keeps the records that meet every condition, such as "stars<=2". See CheckCondition.
	Where []string
	// Group names the column or key whose value Document.Group gives for each record.
	Group string
	// Folder is where the file lies. A page's style sheets are read from it and
	// from the folders below it. If it is "", no other file is opened.
	Folder string

	request *RowRequest // set by ReadRows
}
