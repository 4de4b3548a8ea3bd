package document

import "errors"

func readPDF(input) (*Document, error) { return nil, errors.New("PDF is not supported") }
