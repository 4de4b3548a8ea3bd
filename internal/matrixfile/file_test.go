package matrixfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dppsum/internal/linalg"
)

func npyFile(descr, shape string, byColumns bool, data any) string {
	var order binary.ByteOrder = binary.LittleEndian
	if descr[0] == '>' {
		order = binary.BigEndian
	}
	dict := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", descr, map[bool]string{false: "False", true: "True"}[byColumns], shape)
	file, err := binary.Append(fmt.Appendf(nil, "%s\x01\x00%c\x00%s", npyMagic, len(dict), dict), order, data)
	if err != nil {
		panic(err)
	}
	return string(file)
}

// Each of these holds the rows 1, -0.5, 3 and 4, 5, 6.
var goodFiles = map[string]string{
	"spaces":            "  1 -0.5   3\n4 5 6e0",
	"commas":            "1, -0.5, 3\r\n4, 5, 6\r\n\r\n,,\r\n",
	"tabs":              "\ufeff1\t-0.5\t3\t\n4\t5\t6\t\n",
	"decimal commas":    "sep=;\n1;−0,5;3\n4;5;6\n",
	"quotes":            `"1","-0.5","3"` + "\r" + `"4","5","6"`,
	"comments":          "# made by savetxt\n1 -0.5 3\n4 5 6\n",
	"header":            "a,b,c\n1,-0.5,3\n4,5,6\n",
	"pandas":            ",0,1,2\n0,1,-0.5,3\n1,4,5,6\n",
	"row names":         "name,a,b,c\n\"x, y\",1,-0.5,3\nz,4,5,6\n",
	"ids on both sides": ",70,12,9\n70,1,-0.5,3\n12,4,5,6\n",
	"id column":         "ID,a,b,c\n7,1,-0.5,3\n8,4,5,6\n",
	"item_id column":    "item_id,a,b,c\n7,1,-0.5,3\n8,4,5,6\n",
	"movieId column":    "movieId,a,b,c\n7,1,-0.5,3\n8,4,5,6\n",
	"index saved twice": "Unnamed: 0,a,b,c\n0,1,-0.5,3\n1,4,5,6\n",
	"acid is no id":     "citric acid,b,c\n1,-0.5,3\n4,5,6\n",
	"odd labels":        "drink,a,b,c\n7up,1,-0.5,3\ntea,4,5,6\n",
	"hashtag columns":   ",#folk,jazz,pop\n#folk,1,-0.5,3\njazz,4,5,6\n",
	"R's write.csv":     `"","V1","V2","V3"` + "\n" + `"1",1,-0.5,3` + "\n" + `"2",4,5,6`,
	"R's write.table":   `"V1" "V2" "V3"` + "\n" + `"1" 1 -0.5 3` + "\n" + `"2" 4 5 6`,
	"hashtag":           "#shape,2,3\ntag,a,b,c\njazz,1,-0.5,3\n# pop,7,8,9\n#a remark\n#folk,4,5,6\n",
	"total row":         "t,a,b,c\nx,1,-0.5,3\ny,4,5,6\nTotal,5,4.5,9\n",
	"only hashtags":     "# tags\ntag a b c\n#jazz 1 -0.5 3\n#folk 4 5 6\n",
	"labels, no header": "#jazz,1,-0.5,3\nfolk,4,5,6\n",
	"row commented out": "a,b,c\n1,-0.5,3\n#7,8,9\n4,5,6\n",
	"column named #":    "#,a,b,c\n1,1,-0.5,3\n2,4,5,6\n",
	"pandas, no index":  "0,1,2\n1.0,-0.5,3.0\n4.0,5.0,6.0\n",
	"float64":           npyFile("<f8", "2, 3", false, []float64{1, -0.5, 3, 4, 5, 6}),
	"big-endian":        npyFile(">f4", "2, 3", false, []float32{1, -0.5, 3, 4, 5, 6}),
	"Fortran order":     npyFile("<f8", "2, 3", true, []float64{1, 4, -0.5, 5, 3, 6}),
	"float16":           npyFile("<f2", "2, 3", false, []uint16{0x3c00, 0xb800, 0x4200, 0x4400, 0x4500, 0x4600}),
}

// badFiles maps a file to what its error must say.
var badFiles = map[string]string{
	"":                       "no numbers",
	"a,b\n":                  "no numbers",
	"1 2\n3\n":               "ragged rows: line 1 has 2 numbers and line 2 has 1",
	"1,2\n\n3,nan\n":         "line 3, column 2: nan",
	"nan,inf\n1,2\n":         "line 1, column 1: nan",
	"NA,NA\n1,2\n":           `"NA" is not a number`,
	",2.5\n1,2\n":            "line 1, column 1: the cell is empty",
	"#N/A,1\n1,2\n":          `"#N/A" is not a number`,
	"a,b\nn/a,1\n1,2\n":      `"n/a" is not a number`,
	"1,1e999\n":              "finite",
	"1,,2\n":                 "column 2: the cell is empty",
	"1\t1,234\n":             `"1,234" is not a number`,
	"t,a,b\nx,1,2\n#y,1\n":   "ragged",
	"t,a,b\nx,1,2\n#y,z,1\n": `"z" is not a number`,
	"#1,2\n#3,4\n":           "no numbers",
	"0,1,2\n0.5,1,0.2\n":     "column numbers",
	"1 2\n\xff\xfe\xfd\n":    "line 2: not valid UTF-8",
	"PK\x03\x04\x14\x00\x00": "zip",
	"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 1\n": "Matrix Market",

	npyMagic + "\x01": "header",

	npyFile("<f8", "2, 2", true, []float64{1, math.NaN(), 3, 4}): "entry (1, 0) is NaN",
	npyFile("<f8", "2, 2", false, []float64{1, 2, 3}):            "cut short",
	npyFile("<f8", "1, 2", false, []float64{1, 2, 3}):            "more data",
	npyFile("<f8", "1, 1, 1", false, []float64{1}):               "two dimensions",
	npyFile("<f8", "0, 4", false, []float64{}):                   "no numbers",
	npyFile("<c16", "1, 1", false, []float64{1, 2}):              "not a real number",
	npyFile("<f8", "99999999999, 99999999999", false, []byte{}):  "limit",
}

func TestReadsEveryLayout(t *testing.T) {
	for name, file := range goodFiles {
		for _, whole := range []*io.SectionReader{nil, io.NewSectionReader(strings.NewReader(file), 0, int64(len(file)))} {
			m, err := decodeDense(strings.NewReader(file), whole, Options{})
			if err != nil || m.Rows != 2 || !slices.Equal(m.Data, []float64{1, -0.5, 3, 4, 5, 6}) {
				t.Errorf("%s: got %v, %v", name, m, err)
			}
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for file, want := range badFiles {
		if _, err := decodeDense(strings.NewReader(file), nil, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestWidthIsCheckedBeforeTheNumbersAreRead(t *testing.T) {
	for _, file := range []string{npyFile("<f8", "3, 3", false, []float64{}), "1 2 3\n4 5 oops\n"} {
		_, err := decodeDense(strings.NewReader(file), nil, Options{CheckWidth: func(width int) error { return errors.New(strings.Repeat("!", width)) }})
		if err == nil || err.Error() != "!!!" {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

// The matrix spans several of the chunks that are read at once.
func TestWrittenMatricesReadBackExactly(t *testing.T) {
	random, want := rand.New(rand.NewPCG(1, 1)), linalg.NewMatrix(1500, 70)
	for k := range want.Data {
		want.Data[k] = random.NormFloat64()
	}
	for j := range want.Cols {
		want.Data[j] = float64(j) // as a header of column numbers
	}
	for name, write := range map[string]func(io.Writer) error{
		"npy": func(w io.Writer) error { return WriteNPY(w, want) },
		"csv": func(w io.Writer) error { return WriteTable(w, want, nil, ',') },
	} {
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		if got, err := decodeDense(&file, nil, Options{}); err != nil || got.Rows != want.Rows || !slices.Equal(got.Data, want.Data) {
			t.Errorf("%s: the matrix changed; error %v", name, err)
		}
	}
}

func TestARowOfColumnNumbersIsNeverSilent(t *testing.T) {
	for _, c := range []struct {
		file   string
		kernel bool
		rows   int
		note   string
	}{
		{"0,1\n0.5,0.1\n1e-05,0.9\n", false, 2, "read as a header"},
		{"0,1\n1,0\n1,1\n", false, 3, "read as data"},
		{"0\n0.5\n1.5\n", false, 3, "read as data"},
		{"0.0,1\n0.5,0.1\n", false, 2, ""},
		{"0,1\n2,1\n1,2\n", true, 2, ""},
	} {
		m, err := decodeDense(strings.NewReader(c.file), nil, Options{Kernel: c.kernel})
		if err != nil || m.Rows != c.rows || !strings.Contains(m.Note, c.note) || (m.Note == "") != (c.note == "") {
			t.Errorf("%q: got %+v, %v", c.file, m, err)
		}
	}
}

func TestLabelsReadBack(t *testing.T) {
	labels := []string{"milk, whole; 1 l", "#folk", "# two", `12" single`, "007", "=1+1", "'=2", "NA", "sep=x", "#"}
	for first := range labels {
		labels := slices.Concat(labels[first:], labels[:first])
		for _, separator := range []byte(",\t ") {
			var file bytes.Buffer
			if err := WriteTable(&file, linalg.Identity(len(labels)), labels, separator); err != nil {
				t.Fatal(err)
			}
			text := file.String()
			m, err := decodeDense(&file, nil, Options{})
			if err != nil || !slices.Equal(m.Labels, labels) || m.Cols != len(labels) || strings.Contains(text, `"=`) {
				t.Fatalf("%s\ngives %q, %v", text, m.Labels, err)
			}
		}
	}
}

func FuzzDecodeDense(f *testing.F) {
	for _, file := range goodFiles {
		f.Add(file)
	}
	for file := range badFiles {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		m, err := decodeDense(strings.NewReader(file), nil, Options{})
		if err == nil && (m.Rows < 1 || m.Cols < 1 || len(m.Data) != m.Rows*m.Cols || slices.ContainsFunc(m.Data, func(v float64) bool { return !linalg.Finite(v) })) {
			t.Errorf("accepted %v", m)
		}
	})
}
