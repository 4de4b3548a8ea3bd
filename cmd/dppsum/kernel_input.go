package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"

	"dppsum/internal/dpp"
	"dppsum/internal/matrixfile"
	"dppsum/internal/source"
)

// processFlags say which process a matrix file stands for.
type processFlags struct {
	form                       dpp.Form
	project                    int
	complement                 bool
	scale                      float64
	restrict, include, exclude []string
	names                      itemNames
	encoding                   string
	seed                       uint64
	size                       setSize
}

// setSize is the -k flag.
type setSize int

func (s *setSize) String() string { return "" }
func (s *setSize) Type() string   { return "number" }

func (s *setSize) Set(text string) error {
	size, err := strconv.Atoi(text)
	if err != nil || size < 0 {
		return errors.New("give a whole number, 0 or more")
	}
	*s = setSize(size)
	return nil
}

// register adds the flags, and -k if there is a usage for it.
func (f *processFlags) register(cmd *cobra.Command, sizeUsage string) {
	f.form, f.size = dpp.Likelihood, dpp.AnySize
	flags := cmd.Flags()
	choiceFlag(cmd, &f.form, "as", "what the matrix is", dpp.Likelihood, dpp.Marginal, dpp.Features, dpp.LowRank)
	if sizeUsage != "" {
		flags.VarP(&f.size, "size", "k", sizeUsage)
	}
	flags.IntVar(&f.project, "project", 0, "first project the features at random to `D` dimensions")
	flags.BoolVar(&f.complement, "complement", false, "take the items that the process leaves out")
	flags.Float64Var(&f.scale, "scale", 1, "keep each item of a set with probability `G`")
	flags.StringArrayVar(&f.restrict, "restrict", nil, "look only at these `items`, such as 0-99,120; may be repeated")
	flags.StringArrayVar(&f.include, "include", nil, "condition on these `items` being in the set; may be repeated")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "condition on these `items` being out of the set; may be repeated")
	flags.BoolVar(&f.names.wanted, "names", false, "read and print items by name: the rows' labels, or for L.npy the lines of L.names.txt")
	flags.Uint64Var(&f.seed, "seed", 1, "seed of the random draws")
	encodingFlag(cmd, &f.encoding)
}

// stream returns one of the seed's independent sources. The projection has number 0.
func (f *processFlags) stream(number int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], f.seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(number))
	return rand.New(rand.NewChaCha8(key))
}

// withProcess reads the process and calls use, whose error it prefixes with the file's name.
func withProcess[T any](cmd *cobra.Command, f *processFlags, path string, use func(*dpp.Process) (T, error)) (result T, err error) {
	projects := cmd.Flags().Changed("project")
	switch {
	case projects && f.form != dpp.Features:
		return result, usagef("--project needs --as features")
	case projects && f.project < 1:
		return result, usagef("--project must be at least 1")
	case !(f.scale >= 0 && f.scale <= 1):
		return result, usagef("--scale must be from 0 to 1")
	}
	file, err := readMatrix(cmd, path, matrixfile.Options{CheckWidth: f.form.CheckWidth, Kernel: f.form.IsSquare(), Encoding: f.encoding})
	if err == nil {
		err = f.names.load(path, f.encoding, file)
	}
	if err != nil {
		return result, withFormHint(err)
	}
	m := file.Matrix
	if projects {
		m = dpp.Project(m, f.project, f.stream(0))
	}
	p, err := dpp.New(m, f.form)
	if err == nil {
		p, err = f.transform(p)
	}
	if err == nil {
		result, err = use(p)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", source.Entry{Path: path}.Name(), withFormHint(err))
	}
	return result, err
}

// withFormHint names the flag that would read the matrix in a form that fits it.
func withFormHint(err error) error {
	wrongForm, ok := errors.AsType[dpp.FormError](err)
	switch {
	case !ok:
		return err
	case wrongForm.Likely == dpp.Features:
		return fmt.Errorf("%w; if each row describes an item, use --as features, or --as low-rank for what 'kernel fit --rank' wrote", err)
	}
	return fmt.Errorf("%w; if it is a %[2]s kernel, use --as %[2]s", err, wrongForm.Likely)
}

func (f *processFlags) transform(p *dpp.Process) (_ *dpp.Process, err error) {
	if f.complement {
		p = p.Complement()
	}
	if f.scale != 1 {
		p, err = p.Scale(f.scale)
		if err != nil {
			return nil, fmt.Errorf("--scale: %w", err)
		}
	}
	for _, step := range []struct {
		flag  string
		lists []string
		apply func(*dpp.Process, []int) (*dpp.Process, error)
	}{
		{"restrict", f.restrict, (*dpp.Process).Restrict},
		{"exclude", f.exclude, (*dpp.Process).Exclude},
		{"include", f.include, (*dpp.Process).Include},
	} {
		if len(step.lists) == 0 {
			continue
		}
		items, err := f.names.parseUnion(step.lists)
		if err == nil {
			p, err = step.apply(p, items)
		}
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", step.flag, err)
		}
	}
	return p, nil
}

func readMatrix(cmd *cobra.Command, path string, opts matrixfile.Options) (matrixfile.Dense, error) {
	m, err := matrixfile.ReadDense(path, opts)
	if m.Note != "" {
		notef(cmd, "%s", m.Note)
	}
	return m, err
}
