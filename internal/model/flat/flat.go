// Package flat writes the exported fields of a value one after another, so that
// reading them back costs little more than a copy. It is for data that is built
// into the program: the bytes fit only the types that wrote them, and are trusted.
package flat

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// Every number, length and flag takes one word, and text is padded to whole words.
const wordBytes = 8

// Encode writes what pointer points to. It may hold structs, pointers, arrays,
// slices, strings, numbers, booleans and empty maps. Its type must not hold itself.
func Encode(pointer any) ([]byte, error) {
	value := reflect.ValueOf(pointer).Elem()
	w := writer{data: header(value.Type())}
	w.write(value)
	return w.data, w.err
}

// Decode fills a zero value from what Encode wrote. It reports false if that was
// of another type. Strings, bytes and float64s may share data, which must never change.
func Decode(data []byte, pointer any) bool {
	value := reflect.ValueOf(pointer).Elem()
	rest, fits := bytes.CutPrefix(data, header(value.Type()))
	if fits {
		r := reader{rest}
		r.read(value)
	}
	return fits
}

func header(t reflect.Type) []byte {
	var w writer
	w.bytes(appendLayout(nil, t))
	return w.data
}

// appendLayout describes all of a type that decides the meaning of its bytes.
func appendLayout(layout []byte, t reflect.Type) []byte {
	layout = append(layout, byte(t.Kind()))
	switch t.Kind() {
	case reflect.Array:
		layout = appendLayout(binary.AppendUvarint(layout, uint64(t.Len())), t.Elem())
	case reflect.Pointer, reflect.Slice:
		layout = appendLayout(layout, t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				layout = appendLayout(append(layout, field.Name...), field.Type)
			}
		}
	}
	return append(layout, ';')
}

func isBytes(v reflect.Value) bool {
	return v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8
}

func padding(size int) int { return -size & (wordBytes - 1) }

type writer struct {
	data []byte
	err  error
}

func (w *writer) word(word uint64) { w.data = binary.LittleEndian.AppendUint64(w.data, word) }

func (w *writer) bytes(text []byte) {
	w.word(uint64(len(text)))
	w.data = append(append(w.data, text...), make([]byte, padding(len(text)))...)
}

func (w *writer) flag(set bool) {
	if set {
		w.word(1)
	} else {
		w.word(0)
	}
}

func (w *writer) write(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanFloat():
		w.word(math.Float64bits(v.Float()))
	case v.CanInt():
		w.word(uint64(v.Int()))
	case v.CanUint():
		w.word(v.Uint())
	case kind == reflect.Bool:
		w.flag(v.Bool())
	case kind == reflect.String:
		w.bytes([]byte(v.String()))
	case isBytes(v):
		w.bytes(v.Bytes())
	case kind == reflect.Slice, kind == reflect.Array:
		w.word(uint64(v.Len()))
		for i := range v.Len() {
			w.write(v.Index(i))
		}
	case kind == reflect.Pointer:
		w.flag(!v.IsNil())
		if !v.IsNil() {
			w.write(v.Elem())
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				w.write(v.Field(i))
			}
		}
	case kind != reflect.Map || v.Len() > 0: // a map would have to be built in every run
		w.err = fmt.Errorf("a %s has no flat form", v.Type())
	}
}

type reader struct{ data []byte }

func (r *reader) take(n int) []byte {
	taken := r.data[:n:n]
	r.data = r.data[n+padding(n):]
	return taken
}

func (r *reader) word() uint64 { return binary.LittleEndian.Uint64(r.take(wordBytes)) }

func (r *reader) bytes() []byte { return r.take(int(r.word())) }

// canShare reports whether the next words are in memory as the elements of slice v would be.
func (r *reader) canShare(v reflect.Value) bool {
	isAligned := uintptr(unsafe.Pointer(unsafe.SliceData(r.data)))%wordBytes == 0
	isLittleEndian := binary.NativeEndian.Uint16([]byte{1, 0}) == 1
	return v.Type().Elem() == reflect.TypeFor[float64]() && isAligned && isLittleEndian
}

func (r *reader) read(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(r.word()))
	case v.CanInt():
		v.SetInt(int64(r.word()))
	case v.CanUint():
		v.SetUint(r.word())
	case kind == reflect.Bool:
		v.SetBool(r.word() != 0)
	case kind == reflect.String:
		text := r.bytes()
		v.SetString(unsafe.String(unsafe.SliceData(text), len(text)))
	case isBytes(v):
		data := r.bytes()
		if len(data) > 0 {
			v.SetBytes(data)
		}
	case kind == reflect.Slice, kind == reflect.Array:
		length := int(r.word())
		if kind == reflect.Slice && length > 0 && r.canShare(v) {
			first := (*float64)(unsafe.Pointer(&r.take(length * wordBytes)[0]))
			v.Set(reflect.ValueOf(unsafe.Slice(first, length)).Convert(v.Type()))
			return
		}
		if kind == reflect.Slice {
			v.Grow(length)
			v.SetLen(length)
		}
		for i := range length {
			r.read(v.Index(i))
		}
	case kind == reflect.Pointer:
		if r.word() != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			r.read(v.Elem())
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				r.read(v.Field(i))
			}
		}
	}
}
