package report

import (
	"bytes"
	"io"

	"gonum.org/v1/gonum/mat"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
	"dppsum/internal/themes"
)

type topicsJSON struct {
	Method         string      `json:"method"`
	Objective      float64     `json:"objective"`
	ObjectiveName  string      `json:"objective_name"`
	Trace          []float64   `json:"trace,omitempty"`
	Converged      bool        `json:"converged"`
	Lambda         float64     `json:"lambda,omitempty"`
	NoiseVariance  float64     `json:"noise_variance,omitempty"`
	SingularValues []float64   `json:"singular_values,omitempty"`
	Unit           themes.Unit `json:"unit"`
	Topics         []themeJSON `json:"topics"`
	MainTopic      []int       `json:"main_topic"`
	Documents      []string    `json:"documents,omitempty"`
	Vocabulary     []string    `json:"vocabulary,omitempty"`
}

type themeJSON struct {
	Share     float64       `json:"share"`
	Size      int           `json:"size"`
	Words     []string      `json:"words"`
	Weights   []float64     `json:"weights"`
	Columns   []int         `json:"columns"`
	Documents []themeMember `json:"documents"`
	Sentence  string        `json:"sentence"`
	*themeSentencePlace
}

type themeMember struct {
	Index  int     `json:"index"`
	Name   string  `json:"name"`
	Weight float64 `json:"weight"`
}

type themeSentencePlace struct {
	Source string `json:"source"`
	Start  int    `json:"start"`
	End    int    `json:"end"`
}

// TopicsJSON writes the themes and the model's factors as one line.
func TopicsJSON(w io.Writer, r *themes.Result) error {
	m := r.Model
	head := topicsJSON{
		Method: m.Method, Objective: m.Objective, ObjectiveName: m.ObjectiveName, Trace: m.Trace, Converged: m.Converged,
		Lambda: m.Lambda, NoiseVariance: m.NoiseVariance, SingularValues: m.SingularValues,
		Unit: r.Unit, MainTopic: m.Main, Documents: r.Names, Vocabulary: r.Vocabulary,
	}
	for _, theme := range r.Themes {
		head.Topics = append(head.Topics, newThemeJSON(theme))
	}
	var line bytes.Buffer
	if err := JSON(&line, head); err != nil {
		return err
	}
	// The factors are nearly all of the output, and encoding/json would take longer over them than the fit did.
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
		t.Weights, t.Columns = append(t.Weights, word.Weight), append(t.Columns, word.Index)
	}
	for _, member := range theme.Documents {
		t.Documents = append(t.Documents, themeMember{member.Index, member.Name, member.Weight})
	}
	if s := theme.Sentence; s.Text != "" {
		t.themeSentencePlace = &themeSentencePlace{s.Source, s.Start, s.End}
	}
	return t
}

// writeFactor writes opening and then the rows, formatted in pieces on all cores.
func writeFactor(w io.Writer, opening []byte, factor *mat.Dense) error {
	rows, cols := factor.Dims()
	perPiece := max(1, 8192/cols)
	starts := func(yield func(int) bool) {
		for from := 0; from < rows && yield(from); {
			from += perPiece
		}
	}
	if _, err := w.Write(opening); err != nil {
		return err
	}
	for piece := range parallel.Stream(starts, func(from int) []byte {
		piece := make([]byte, 0, perPiece*(16*cols+3))
		for row := from; row < min(rows, from+perPiece); row++ {
			if row > 0 {
				piece = append(piece, ',')
			}
			piece = appendWeights(piece, factor.RawRowView(row))
		}
		return piece
	}) {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// appendWeights appends an array of numbers, each to eight digits.
func appendWeights(out []byte, weights []float64) []byte {
	out = append(out, '[')
	for i, weight := range weights {
		if i > 0 {
			out = append(out, ',')
		}
		out = linalg.AppendRounded(out, weight)
	}
	return append(out, ']')
}
