package themes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"gonum.org/v1/gonum/mat"

	"dppsum/internal/modelfile"
	"dppsum/internal/textproc"
	"dppsum/internal/topics"
)

const (
	modelFormat  = "dppsum-topics"
	modelVersion = 1
	// savedDigits is far more than a fit determines, and half the size of all seventeen.
	savedDigits = 8
	// unlistedLanguage is the ISO 639 code for "undetermined".
	unlistedLanguage = "und"
)

// Saved is a set of themes that other documents can be given.
type Saved struct {
	file  savedFile
	model *topics.Model // without documents
}

// savedFile is the model file. Its lists of words are in the order of the columns.
type savedFile struct {
	modelfile.Header
	Method     string       `json:"method"`
	Language   string       `json:"language,omitzero"`
	FittedRows int          `json:"fitted_rows"`
	Themes     []savedTheme `json:"themes"`

	Objective     float64 `json:"objective"`
	Converged     bool    `json:"converged"`
	Lambda        float64 `json:"lambda,omitzero"`
	Gamma         float64 `json:"gamma,omitzero"`
	NoiseVariance float64 `json:"noise_variance,omitzero"`
	OwnWords      int     `json:"own_words,omitzero"`

	StopStems   []string    `json:"stop_stems,omitzero"`
	Stems       []string    `json:"stems,omitzero"` // none if the themes are a matrix's
	Vocabulary  []string    `json:"vocabulary,omitzero"`
	Specificity []float64   `json:"specificity,omitzero"`
	WordOffsets []float64   `json:"word_offsets,omitzero"`
	Salience    []float64   `json:"salience,omitzero"`
	Rescale     [][]float64 `json:"rescale,omitzero"`
	Weights     [][]float64 `json:"weights"` // H, a list for each theme
}

// savedTheme keeps the forms that a theme's listed words had in its documents.
type savedTheme struct {
	Words   []string `json:"words"`
	Columns []int    `json:"columns"`
}

func (t savedTheme) respell(words []Label) {
	forms := make(map[int]string, len(t.Columns))
	for i, column := range t.Columns {
		forms[column] = t.Words[i]
	}
	for i, word := range words {
		words[i].Name = cmp.Or(forms[word.Index], word.Name)
	}
}

// Saved returns the themes without their documents.
func (r *Result) Saved() *Saved {
	m := r.Model
	file := savedFile{
		Header: modelfile.Header{Format: modelFormat, Version: modelVersion},
		Method: m.Method, FittedRows: r.FittedRows, Objective: m.Objective, Converged: m.Converged,
		Lambda: m.Lambda, Gamma: m.Gamma, NoiseVariance: m.NoiseVariance, OwnWords: m.OwnWords,
		Vocabulary: r.Vocabulary, WordOffsets: rounded(m.WordOffsets), Salience: rounded(m.Salience),
		Rescale: columnsOf(m.Rescale), Weights: columnsOf(m.Words),
	}
	if r.pile != nil {
		file.Language = cmp.Or(r.Text.Language, unlistedLanguage)
		file.Stems = r.pile.stems
		file.StopStems = r.pile.stopStems
		file.Specificity = rounded(r.pile.specificity)
	}
	for _, theme := range r.Themes {
		var saved savedTheme
		for _, word := range theme.Words {
			saved.Words = append(saved.Words, word.Name)
			saved.Columns = append(saved.Columns, word.Index)
		}
		file.Themes = append(file.Themes, saved)
	}
	return &Saved{file, file.model()}
}

// Write saves the themes at path, atomically.
func (s *Saved) Write(path string) error {
	// Indentation would give each of millions of numbers a line.
	data, err := json.Marshal(s.file)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	if len(data) >= modelfile.MaxBytes {
		return fmt.Errorf("cannot write %s: %d themes of %d words take %d MiB, and a model's limit is %d MiB; find fewer themes",
			path, len(s.file.Weights), len(s.file.Weights[0]), len(data)>>20, modelfile.MaxBytes>>20)
	}
	return modelfile.WriteBytes(path, append(data, '\n'))
}

// Load reads the themes that Write saved.
func Load(path string) (*Saved, error) {
	s := &Saved{}
	err := modelfile.Read(path, modelfile.Header{Format: modelFormat, Version: modelVersion}, &s.file)
	if err != nil {
		return nil, err
	}
	err = s.file.check()
	if err == nil {
		s.model = s.file.model()
		err = s.model.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: damaged model: %w", path, err)
	}
	slices.Sort(s.file.StopStems)
	s.file.Weights = nil // the model has a copy
	return s, nil
}

// Language is the code of the language by whose stems the themes know their words.
func (s *Saved) Language() string { return s.file.Language }

// check covers the shapes of the lists. topics.Model.Check covers their values.
func (f *savedFile) check() error {
	if len(f.Weights) == 0 || len(f.Weights[0]) == 0 || len(f.Weights) != len(f.Themes) {
		return errors.New("it needs a list of weights for each theme")
	}
	words := len(f.Weights[0])
	switch {
	case !allOfLength(f.Weights, words), !allOfLength(f.Rescale, len(f.Rescale)):
		return errors.New("its lists of weights differ in length")
	case f.Vocabulary != nil && len(f.Vocabulary) != words,
		f.Stems != nil && (len(f.Stems) != words || len(f.Specificity) != words || f.Vocabulary == nil):
		return errors.New("its lists of words differ in length")
	case slices.ContainsFunc(f.Specificity, func(specificity float64) bool { return specificity <= 0 }):
		return errors.New("a specificity is not positive")
	case slices.ContainsFunc(f.Themes, func(t savedTheme) bool { return len(t.Words) != len(t.Columns) }):
		return errors.New("a theme's words and columns differ in number")
	case f.Stems != nil:
		_, err := textproc.ParseLanguage(f.Language)
		return err
	}
	return nil
}

func (f *savedFile) model() *topics.Model {
	return &topics.Model{
		Method: f.Method, Objective: f.Objective, Converged: f.Converged,
		Lambda: f.Lambda, Gamma: f.Gamma, NoiseVariance: f.NoiseVariance, OwnWords: f.OwnWords,
		Words: fromColumns(f.Weights), Rescale: fromColumns(f.Rescale), WordOffsets: f.WordOffsets, Salience: f.Salience,
	}
}

// useWordsOf gives the pile the columns of saved themes.
func (p *pile) useWordsOf(s *Saved) error {
	if s.file.Stems == nil {
		return errors.New("the model was fitted to a matrix, so it cannot read text")
	}
	p.stems, p.forms, p.specificity = s.file.Stems, s.file.Vocabulary, s.file.Specificity
	p.stopStems, p.fittedRows = s.file.StopStems, s.file.FittedRows
	// The model's words count, whichever stop words this text would suggest.
	p.vocabulary = withoutInferredStopWords(p.text)
	p.column = p.columnsOf(p.vocabulary)
	return nil
}

func allOfLength(lists [][]float64, length int) bool {
	return !slices.ContainsFunc(lists, func(list []float64) bool { return len(list) != length })
}

func columnsOf(a *mat.Dense) [][]float64 {
	if a == nil {
		return nil
	}
	columns := make([][]float64, a.RawMatrix().Cols)
	for j := range columns {
		columns[j] = rounded(mat.Col(nil, j, a))
	}
	return columns
}

func fromColumns(columns [][]float64) *mat.Dense {
	if len(columns) == 0 {
		return nil
	}
	a := mat.NewDense(len(columns[0]), len(columns), nil)
	for j, column := range columns {
		a.SetCol(j, column)
	}
	return a
}

// rounded returns values to savedDigits significant digits.
func rounded(values []float64) []float64 {
	out := slices.Clone(values)
	for i, value := range out {
		if value != 0 {
			out[i], _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', savedDigits, 64), 64)
		}
	}
	return out
}
