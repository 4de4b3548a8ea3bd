package pdf

import (
	"bytes"
	"compress/flate"
	"compress/lzw"
	"encoding/ascii85"
	"errors"
	"io"
	"strings"
	"sync"

	tifflzw "golang.org/x/image/tiff/lzw"
)

// decode returns the content of a stream. Predictors are not undone: they serve
// images and cross-reference streams, and neither is read.
func (f *file) decode(s *stream) (data string, err error) {
	if s == nil {
		return "", nil
	}
	data = s.raw
	length := f.number(s.dict["Length"], -1)
	if length >= 0 && length <= float64(len(data)) && len(data)-int(length) < 8 {
		data = data[:int(length)]
	}
	if f.decrypt != nil {
		data = f.decrypt(&stream{raw: data, number: s.number, generation: s.generation})
	}
	if !f.charge(len(data) + 64) {
		return "", ErrTooLarge
	}
	for _, filter := range f.list(s.dict["Filter"]) {
		switch filter := as[name](f, filter); filter {
		case "FlateDecode", "Fl":
			data, err = f.inflate(data)
		case "ASCII85Decode", "A85":
			data, _, _ = strings.Cut(strings.TrimPrefix(data, "<~"), "~")
			data, err = f.drain(ascii85.NewDecoder(strings.NewReader(data)))
		case "ASCIIHexDecode", "AHx":
			data = fromHex(data)
		case "LZWDecode", "LZW":
			if as[dict](f, s.dict["DecodeParms"])["EarlyChange"] == 0.0 {
				data, err = f.drain(lzw.NewReader(strings.NewReader(data), lzw.MSB, 8))
			} else {
				data, err = f.drain(tifflzw.NewReader(strings.NewReader(data), tifflzw.MSB, 8))
			}
		case "Crypt":
		default:
			err = damaged("text is packed with the unknown filter %q", filter)
		}
		if err != nil {
			return "", err
		}
	}
	return data, nil
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// inflate reads zlib data but not its checksum, which many writers get wrong.
func (f *file) inflate(data string) (string, error) {
	if len(data) <= 2 {
		return "", nil
	}
	inflater := inflaters.Get().(io.Reader)
	defer inflaters.Put(inflater)
	if err := inflater.(flate.Resetter).Reset(strings.NewReader(data[2:]), nil); err != nil {
		return "", err
	}
	return f.drain(inflater)
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (f *file) drain(r io.Reader) (string, error) {
	const step = 1 << 20
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	for {
		n, err := out.ReadFrom(io.LimitReader(r, step))
		switch {
		case !f.charge(int(n)):
			return "", ErrTooLarge
		case err != nil && !errors.Is(err, io.ErrUnexpectedEOF): // some writers leave out the end mark
			return "", damaged("%w", err)
		case n < step:
			return out.String(), nil
		}
	}
}
