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

// Every number, length and flag takes one word.
const wordBytes = 8

// Encode writes what pointer points to. It may hold structs, pointers, arrays,
// slices, strings, numbers, booleans and empty maps. Its type must not hold itself.
func Encode(pointer any) ([]byte, error) {
	value := reflect.ValueOf(pointer).Elem()
	w := writer{data: appendLayout(nil, value.Type())}
	w.write(value)
	return w.data, w.err
}

// Decode fills a zero value from what Encode wrote. It reports false if that was
// of another type. Strings and byte slices share data, which must never change.
func Decode(data []byte, pointer any) bool {
	value := reflect.ValueOf(pointer).Elem()
	rest, fits := bytes.CutPrefix(data, appendLayout(nil, value.Type()))
	if fits {
		r := reader{rest}
		r.read(value)
	}
	return fits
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

type writer struct {
	data []byte
	err  error
}

func (w *writer) word(word uint64) { w.data = binary.LittleEndian.AppendUint64(w.data, word) }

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
		w.word(uint64(v.Len()))
		w.data = append(w.data, v.String()...)
	case isBytes(v):
		w.word(uint64(v.Len()))
		w.data = append(w.data, v.Bytes()...)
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

func (r *reader) bytes(n uint64) []byte {
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) word() uint64 { return binary.LittleEndian.Uint64(r.bytes(wordBytes)) }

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
		text := r.bytes(r.word())
		v.SetString(unsafe.String(unsafe.SliceData(text), len(text)))
	case isBytes(v):
		data := r.bytes(r.word())
		if len(data) > 0 {
			v.SetBytes(data)
		}
	case kind == reflect.Slice, kind == reflect.Array:
		length := int(r.word())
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
