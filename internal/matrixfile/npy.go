package matrixfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"dppsum/internal/linalg"
	"dppsum/internal/parallel"
)

const npyMagic = "\x93NUMPY"

var errNPYHeader = errors.New("the .npy header is damaged")

type npyHeader struct {
	offset     int // of the data in the file
	rows, cols int
	byColumns  bool
	swapped    bool // the byte order is not this machine's
	size       int
	decode     func(dst []float64, src []byte)
}

func readNPYHeader(r io.Reader) (npyHeader, error) {
	prefix := make([]byte, 12)
	if _, err := io.ReadFull(r, prefix[:10]); err != nil {
		return npyHeader{}, errNPYHeader
	}
	h := npyHeader{offset: 10}
	major := prefix[6]
	if major > 1 { // the length has four bytes
		if _, err := io.ReadFull(r, prefix[10:]); err != nil || major > 3 {
			return h, errNPYHeader
		}
		h.offset = 12
	}
	text := make([]byte, min(binary.LittleEndian.Uint32(prefix[8:]), 1<<16))
	if _, err := io.ReadFull(r, text); err != nil || !bytes.HasSuffix(text, []byte("\n")) {
		return h, errNPYHeader
	}
	h.offset += len(text)
	// The header is a Python dict: {'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }
	dict := strings.NewReplacer(" ", "", `"`, "'").Replace(string(text))
	value := func(before, after string) (string, bool) {
		_, rest, found := strings.Cut(dict, before)
		rest, _, closed := strings.Cut(rest, after)
		return rest, found && closed
	}
	h.byColumns = strings.Contains(dict, "'fortran_order':True")
	shape, ok := value("'shape':(", ")")
	if !ok {
		return h, errNPYHeader
	}
	if err := h.setShape(shape); err != nil {
		return h, err
	}
	descr, _ := value("'descr':'", "'")
	return h, h.setType(descr)
}

func (h *npyHeader) setShape(shape string) error {
	sizes := strings.Split(strings.TrimSuffix(shape, ","), ",")
	if shape == "" || len(sizes) > 2 {
		return fmt.Errorf("the array has shape (%s); a matrix has two dimensions", shape)
	}
	rows, rowsErr := strconv.ParseUint(sizes[0], 10, 63)
	cols, colsErr := strconv.ParseUint(append(sizes, "1")[1], 10, 63)
	switch {
	case rowsErr != nil || colsErr != nil:
		return errNPYHeader
	case rows == 0 || cols == 0:
		return fmt.Errorf("the array has shape (%s) and holds no numbers", shape)
	case rows > maxEntries/cols:
		return fmt.Errorf("%d × %d is %w", rows, cols, errTooManyEntries)
	}
	h.rows, h.cols = int(rows), int(cols)
	return nil
}

func (h *npyHeader) setType(descr string) error {
	kind := strings.TrimLeft(descr, "<>|=")
	h.decode = map[string]func([]float64, []byte){
		"f8": widen[float64], "f4": widen[float32], "f2": widenHalves,
		"i8": widen[int64], "i4": widen[int32], "i2": widen[int16], "i1": widen[int8],
		"u8": widen[uint64], "u4": widen[uint32], "u2": widen[uint16], "u1": widen[uint8], "b1": widen[uint8],
	}[kind]
	if h.decode == nil {
		return fmt.Errorf("the array's type %q is not a real number; save it with .astype(float)", descr)
	}
	h.size = int(kind[1] - '0')
	littleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1
	h.swapped = descr[0] == '>' && littleEndian || descr[0] == '<' && !littleEndian
	return nil
}

func widen[T float64 | float32 | int64 | int32 | int16 | int8 | uint64 | uint32 | uint16 | uint8](dst []float64, src []byte) {
	for i, v := range unsafe.Slice((*T)(unsafe.Pointer(&src[0])), len(dst)) {
		dst[i] = float64(v)
	}
}

func widenHalves(dst []float64, src []byte) {
	for i := range dst {
		bits := uint64(binary.NativeEndian.Uint16(src[2*i:]))
		exponent, fraction := bits>>10&31, bits&1023
		switch exponent {
		case 0:
			dst[i] = float64(fraction) * 0x1p-24
		case 31:
			dst[i] = math.Float64frombits(2047<<52 | fraction<<42)
		default:
			dst[i] = math.Float64frombits((exponent+1023-15)<<52 | fraction<<42)
		}
		if bits>>15 == 1 {
			dst[i] = -dst[i]
		}
	}
}

func bytesOf(x []float64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(x))), 8*len(x))
}

func readNPY(r io.Reader, whole *io.SectionReader, opts Options) (linalg.Matrix, error) {
	h, err := readNPYHeader(r)
	if err == nil {
		err = opts.checkWidth(h.cols)
	}
	if err != nil {
		return linalg.Matrix{}, err
	}
	need := int64(h.rows) * int64(h.cols) * int64(h.size)
	var body *io.SectionReader
	if whole != nil {
		body = io.NewSectionReader(whole, int64(h.offset), whole.Size()-int64(h.offset))
	} else {
		// Memory is taken as the bytes arrive, not on the header's word.
		data, err := io.ReadAll(io.LimitReader(r, need+1))
		if err != nil {
			return linalg.Matrix{}, err
		}
		body = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	}
	if body.Size() < need {
		return linalg.Matrix{}, fmt.Errorf("cut short: %d × %d numbers need %d bytes, and there are %d", h.rows, h.cols, need, body.Size())
	}
	if body.Size() > need {
		return linalg.Matrix{}, errors.New("more data follows the array; save one array to a file")
	}
	m := linalg.NewMatrix(h.rows, h.cols)
	const chunk = 1 << 15 // numbers, checked while they are in the cache
	errs := make([]error, (len(m.Data)+chunk-1)/chunk)
	parallel.Chunks(len(m.Data), chunk, func(from, to int) { errs[from/chunk] = h.fill(m.Data[from:to], body, from) })
	for _, err := range errs {
		if err != nil {
			return linalg.Matrix{}, err
		}
	}
	if h.byColumns {
		m = linalg.View(h.cols, h.rows, m.Data).Transposed()
	}
	return m, nil
}

// fill reads the numbers from position first on. Their bytes go to the end of
// dst, so that widening them from the front overwrites only what it has read.
func (h *npyHeader) fill(dst []float64, body io.ReaderAt, first int) error {
	raw := bytesOf(dst)[len(dst)*(8-h.size):]
	if _, err := body.ReadAt(raw, int64(first)*int64(h.size)); err != nil {
		return err
	}
	for i := 0; h.swapped && i < len(raw); i += h.size {
		slices.Reverse(raw[i : i+h.size])
	}
	h.decode(dst, raw)
	if linalg.Finite(linalg.Dot(dst, dst)) {
		return nil
	}
	at := slices.IndexFunc(dst, func(v float64) bool { return !linalg.Finite(v) })
	if at < 0 {
		return nil
	}
	row, col := (first+at)/h.cols, (first+at)%h.cols
	if h.byColumns {
		row, col = (first+at)%h.rows, (first+at)/h.rows
	}
	return fmt.Errorf("entry (%d, %d) is %v; every entry must be a finite number", row, col, dst[at])
}

// WriteNPY writes m as a NumPy array of float64.
func WriteNPY(w io.Writer, m linalg.Matrix) error {
	dict := fmt.Sprintf("{'descr': '<f8', 'fortran_order': False, 'shape': (%d, %d), }", m.Rows, m.Cols)
	const length = 128 - 10 // the data starts at a multiple of 64
	if _, err := fmt.Fprintf(w, "%s\x01\x00%c\x00%-*s\n", npyMagic, length, length-1, dict); err != nil {
		return err
	}
	for i := range m.Rows {
		if err := binary.Write(w, binary.LittleEndian, m.Row(i)); err != nil {
			return err
		}
	}
	return nil
}
