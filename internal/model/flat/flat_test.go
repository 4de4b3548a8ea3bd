package flat

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

type Inner struct {
	Name    string
	Weights []float64
}

type outer struct {
	Inner
	Count  int16
	Seed   uint64
	Known  bool
	Pair   [2]float32
	Table  []byte
	Parts  []Inner
	Option *Inner
}

func nilIfEmpty[T any](list *[]T) {
	if len(*list) == 0 {
		*list = nil
	}
}

func TestDecodeUndoesEncode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[outer]().Draw(t, "value")
		nilIfEmpty(&want.Weights)
		nilIfEmpty(&want.Table)
		nilIfEmpty(&want.Parts)
		for i := range want.Parts {
			nilIfEmpty(&want.Parts[i].Weights)
		}
		if want.Option != nil {
			nilIfEmpty(&want.Option.Weights)
		}
		data, err := Encode(&want)
		shift := rapid.IntRange(0, 1).Draw(t, "shift") // numbers that are not aligned must be copied
		data = append(make([]byte, shift), data...)[shift:]
		var got outer
		if err != nil || !Decode(data, &got) || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func TestOnlyExportedFieldsDecideTheType(t *testing.T) {
	data, err := Encode(&struct{ A, hidden, B int }{1, 2, 3})
	if err != nil {
		t.Fatal(err)
	}
	var same struct{ A, B int }
	if !Decode(data, &same) || same.A != 1 || same.B != 3 {
		t.Errorf("got %+v", same)
	}
	for _, other := range []any{new(struct{ B, A int }), new(struct{ A int }), new(struct{ A, B, C int }), new(struct{ A, B float64 })} {
		if Decode(data, other) {
			t.Errorf("the bytes pass for a %T", other)
		}
	}
}

func TestAMapIsRefused(t *testing.T) {
	if _, err := Encode(&struct{ M map[int]int }{map[int]int{1: 2}}); err == nil {
		t.Error("its entries are lost with no error")
	}
}
