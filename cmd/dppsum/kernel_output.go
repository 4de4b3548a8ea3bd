package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"dppsum/internal/linalg"
	"dppsum/internal/matrixfile"
	"dppsum/internal/modelfile"
	"dppsum/internal/report"
)

// printNumbers prints a number a line, after its label and a tab if there are labels.
func printNumbers(cmd *cobra.Command, numbers []float64, labels []string) error {
	var text []byte
	for i, number := range numbers {
		if labels != nil {
			text = append(append(text, report.Printable(labels[i])...), '\t')
		}
		text = append(appendNumber(text, number), '\n')
	}
	_, err := cmd.OutOrStdout().Write(text)
	return err
}

// appendNumber leaves out the last digits, which are rounding.
func appendNumber(text []byte, number float64) []byte {
	return strconv.AppendFloat(text, number, 'g', 13, 64)
}

func matrixOutputFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "output", "o", "-", "write to `file`, in the format of its extension: .npy, .csv, .tsv; - is standard output")
}

func isNPY(path string) bool { return strings.EqualFold(filepath.Ext(path), ".npy") }

// checkMatrixOutput refuses an -o that would overwrite an input, also by the file of
// names beside it, or whose extension promises a format that is not written.
func checkMatrixOutput(output string, withNames bool, inputs ...string) error {
	extension := strings.ToLower(filepath.Ext(output))
	if slices.Contains([]string{".gz", ".json", ".mtx", ".npz", ".xlsx"}, extension) {
		return usagef("cannot write a %s file; give -o a name that ends in .npy, .csv, .tsv or .txt", extension)
	}
	if withNames && isNPY(output) {
		if err := checkOutput(namesPath(output), inputs...); err != nil {
			return err
		}
	}
	return checkOutput(output, inputs...)
}

// writeMatrix writes m in the format that the path's extension names, and
// otherwise with spaces. The labels of a .npy file go to a file beside it.
func writeMatrix(cmd *cobra.Command, m linalg.Matrix, labels []string, path string) error {
	write := func(w io.Writer) error {
		switch strings.ToLower(filepath.Ext(path)) {
		case ".npy":
			return matrixfile.WriteNPY(w, m)
		case ".csv":
			return matrixfile.WriteTable(w, m, labels, ',')
		case ".tsv":
			return matrixfile.WriteTable(w, m, labels, '\t')
		}
		return matrixfile.WriteTable(w, m, labels, ' ')
	}
	if path == "-" {
		labels = slices.Clone(labels)
		for i, label := range labels {
			labels[i] = report.Printable(label)
		}
		out := bufio.NewWriterSize(cmd.OutOrStdout(), 64<<10)
		if err := write(out); err != nil {
			return err
		}
		return out.Flush()
	}
	const npyHeaderBytes = 128
	file := bytes.NewBuffer(make([]byte, 0, npyHeaderBytes+8*m.Rows*m.Cols))
	if err := write(file); err != nil {
		return err
	}
	if err := modelfile.WriteBytes(path, file.Bytes()); err != nil || !isNPY(path) {
		return err
	}
	if labels == nil {
		if _, err := os.Stat(namesPath(path)); err == nil {
			notef(cmd, "%s is from before, and its names may not fit the new matrix", namesPath(path))
		}
		return nil
	}
	notef(cmd, "the items' names are in %s", namesPath(path))
	return modelfile.WriteBytes(namesPath(path), []byte(strings.Join(labels, "\n")+"\n"))
}
