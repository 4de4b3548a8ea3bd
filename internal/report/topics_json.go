package report

import (
	"bytes"
	"io"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/themes"
)

type topicsJSON struct {
	Method         string      `json:"method"`
	Objective      float64     `json:"objective"`
	ObjectiveName  string      `json:"objective_name"`
	Trace          []float64   `json:"trace,omitzero"`
	Converged      bool        `json:"converged"`
	Lambda         float64     `json:"lambda,omitzero"`
	NoiseVariance  float64     `json:"noise_variance,omitzero"`
	SingularValues []float64   `json:"singular_values,omitzero"`
	Unit           themes.Unit `json:"unit"`
	FittedRows     int         `json:"fitted_rows"`
	Topics         []themeJSON `json:"topics"`
	Groups         *groupsJSON `json:"groups,omitzero"`
	MainTopic      []int       `json:"main_topic"`
	Documents      []string    `json:"documents,omitzero"`
	Vocabulary     []string    `json:"vocabulary,omitzero"`
}

type themeJSON struct {
	Share     float64       `json:"share"`
	Size      int           `json:"size"`
	Words     []string      `json:"words"`
	Weights   []float64     `json:"weights"`
	Columns   []int         `json:"columns"`
	Documents []themeMember `json:"documents"`
	Sentence  string        `json:"sentence"`
	Source    string        `json:"source,omitzero"`
	Start     *int          `json:"start,omitzero"`
	End       int           `json:"end,omitzero"`
}

type themeMember struct {
	Index  int     `json:"index"`
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
}

type groupsJSON struct {
	Column  string      `json:"column"`
	ByMonth bool        `json:"by_month"`
	Values  []groupJSON `json:"values"`
}

type groupJSON struct {
	Value  string    `json:"value"`
	Size   int       `json:"size"`
	Shares []float64 `json:"shares"`
	Sizes  []int     `json:"sizes"`
}

const (
	factorDigits    = 8
	numbersPerPiece = 8192
)

// TopicsJSON writes the themes and the model's factors as one line.
func TopicsJSON(w io.Writer, r *themes.Result) error {
	m := r.Model
	head := topicsJSON{
		Method: m.Method, Objective: m.Objective, ObjectiveName: m.ObjectiveName, Trace: m.Trace, Converged: m.Converged,
		Lambda: m.Lambda, NoiseVariance: m.NoiseVariance, SingularValues: m.SingularValues,
		Unit: r.Unit, FittedRows: r.FittedRows, MainTopic: m.Main, Vocabulary: r.Vocabulary,
	}
	if r.Text != nil {
		head.Documents = make([]string, r.Rows())
		for row := range head.Documents {
			head.Documents[row] = r.Name(row)
		}
	}
	if r.Groups != nil {
		head.Groups = &groupsJSON{Column: r.Groups.Column, ByMonth: r.Groups.ByMonth}
		for _, group := range r.Groups.Groups {
			head.Groups.Values = append(head.Groups.Values, groupJSON{group.Value, group.Rows, group.Shares, group.Sizes})
		}
	}
	for _, theme := range r.Themes {
		head.Topics = append(head.Topics, newThemeJSON(theme))
	}
	var line bytes.Buffer
	if err := JSON(&line, head); err != nil {
		return err
	}
	// The factors are nearly all of the output, so they are written as they are formatted, and never held whole.
	opening := append(bytes.TrimSuffix(line.Bytes(), []byte("}\n")), `,"factors":{`...)
	if m.DocumentOffsets != nil {
		opening = append(appendWeights(append(opening, `"document_offsets":`...), m.DocumentOffsets), ',')
	}
	if m.WordOffsets != nil {
		opening = append(appendWeights(append(opening, `"word_offsets":`...), m.WordOffsets), ',')
	}
	if err := writeFactor(w, append(opening, `"documents":[`...), m.Documents); err != nil {
		return err
	}
	if err := writeFactor(w, []byte(`],"words":[`), m.Words); err != nil {
		return err
	}
	_, err := io.WriteString(w, "]}}\n")
	return err
}

func newThemeJSON(theme themes.Theme) themeJSON {
	t := themeJSON{
		Share: theme.Share, Size: theme.Size, Words: labelNames(theme.Words), Sentence: theme.Sentence.Text,
		Weights: []float64{}, Columns: []int{}, Documents: []themeMember{},
	}
	for _, word := range theme.Words {
		t.Weights = append(t.Weights, word.Weight)
		t.Columns = append(t.Columns, word.Index)
	}
	for _, member := range theme.Documents {
		t.Documents = append(t.Documents, themeMember{member.Index, member.Name, member.Weight})
	}
	if theme.Sentence.Text != "" {
		t.Source, t.Start, t.End = theme.Sentence.Source, &theme.Sentence.Start, theme.Sentence.End
	}
	return t
}

// writeFactor writes opening and then the rows.
func writeFactor(w io.Writer, opening []byte, factor *mat.Dense) error {
	if _, err := w.Write(opening); err != nil {
		return err
	}
	rows, cols := factor.Dims()
	return writeInPieces(w, rows, max(1, numbersPerPiece/cols), func(from, to int) (piece []byte) {
		for row := from; row < to; row++ {
			if row > 0 {
				piece = append(piece, ',')
			}
			piece = appendWeights(piece, factor.RawRowView(row))
		}
		return piece
	})
}

// appendWeights appends an array of numbers, each to factorDigits.
func appendWeights(out []byte, weights []float64) []byte {
	out = append(out, '[')
	for i, weight := range weights {
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendFloat(out, weight, 'g', factorDigits, 64)
	}
	return append(out, ']')
}
