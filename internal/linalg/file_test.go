package linalg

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
	"spaces":          "  1 -0.5   3\n4 5 6e0",
	"commas":          "1, -0.5, 3\r\n4, 5, 6\r\n\r\n,,\r\n",
	"tabs":            "\ufeff1\t-0.5\t3\t\n4\t5\t6\t\n",
	"decimal commas":  "sep=;\n1;−0,5;3\n4;5;6\n",
	"quotes":          `"1","-0.5","3"` + "\r" + `"4","5","6"`,
	"comments":        "# made by savetxt\n1 -0.5 3\n4 5 6\n",
	"header":          "a,b,c\n1,-0.5,3\n4,5,6\n",
	"pandas":          ",0,1,2\n0,1,-0.5,3\n1,4,5,6\n",
	"row names":       "name,a,b,c\n\"x, y\",1,-0.5,3\nz,4,5,6\n",
	"id column":       "ID,a,b,c\n7,1,-0.5,3\n8,4,5,6\n",
	"R's write.csv":   `"","V1","V2","V3"` + "\n" + `"1",1,-0.5,3` + "\n" + `"2",4,5,6`,
	"R's write.table": `"V1" "V2" "V3"` + "\n" + `"1" 1 -0.5 3` + "\n" + `"2" 4 5 6`,
	"float64":         npyFile("<f8", "2, 3", false, []float64{1, -0.5, 3, 4, 5, 6}),
	"big-endian":      npyFile(">f4", "2, 3", false, []float32{1, -0.5, 3, 4, 5, 6}),
	"Fortran order":   npyFile("<f8", "2, 3", true, []float64{1, 4, -0.5, 5, 3, 6}),
	"float16":         npyFile("<f2", "2, 3", false, []uint16{0x3c00, 0xb800, 0x4200, 0x4400, 0x4500, 0x4600}),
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
	"0,1,2\n0.5,0.1,0.2\n":   "column numbers",
	"1 2\n\xff\xfe\xfd\n":    "line 2: not valid UTF-8",
	"PK\x03\x04\x14\x00\x00": "zip",
	npyMagic + "\x01":        "header",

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
			m, err := decodeDense(strings.NewReader(file), whole, AnyWidth)
			if err != nil || m.Rows != 2 || !slices.Equal(m.Data, []float64{1, -0.5, 3, 4, 5, 6}) {
				t.Errorf("%s: got %v, %v", name, m, err)
			}
		}
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for file, want := range badFiles {
		if _, err := decodeDense(strings.NewReader(file), nil, AnyWidth); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestWidthIsCheckedBeforeTheNumbersAreRead(t *testing.T) {
	for _, file := range []string{npyFile("<f8", "3, 3", false, []float64{}), "1 2 3\n4 5 oops\n"} {
		_, err := decodeDense(strings.NewReader(file), nil, func(width int) error { return errors.New(strings.Repeat("!", width)) })
		if err == nil || err.Error() != "!!!" {
			t.Errorf("%q: got %v", file, err)
		}
	}
}

// The matrix spans several of the chunks that are read at once.
func TestWrittenMatricesReadBackExactly(t *testing.T) {
	want := randomMatrix(rand.New(rand.NewPCG(1, 1)), 1500, 70).Clone()
	for name, write := range map[string]func(io.Writer) error{
		"npy": want.WriteNPY,
		"csv": func(w io.Writer) error { return want.WriteTable(w, ',') },
	} {
		var file bytes.Buffer
		if err := write(&file); err != nil {
			t.Fatal(err)
		}
		if got, err := decodeDense(&file, nil, AnyWidth); err != nil || got.Rows != want.Rows || !slices.Equal(got.Data, want.Data) {
			t.Errorf("%s: the matrix changed; error %v", name, err)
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
		m, err := decodeDense(strings.NewReader(file), nil, AnyWidth)
		if err == nil && (m.Rows < 1 || m.Cols < 1 || len(m.Data) != m.Rows*m.Cols || slices.ContainsFunc(m.Data, func(v float64) bool { return !finite(v) })) {
			t.Errorf("accepted %v", m)
		}
	})
}
