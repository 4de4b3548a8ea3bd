package pdf

import (
	"compress/gzip"
	"embed"
	"io"
	"strings"
	"sync"
)

// Chinese, Japanese and Korean fonts may name their glyphs only by the ids of one of Adobe's
// character collections. Each file has the text of an id on each line, from id 0 on.
//
//go:generate go test -run Collections -update
//go:embed collections/*.gz
var collectionFiles embed.FS

var collections sync.Map // name -> func() []string

// textOfID gives "" for an unknown collection or id.
func textOfID(collection string, id uint32) string {
	file, err := collectionFiles.Open("collections/" + collection + ".gz")
	if err != nil {
		return ""
	}
	defer file.Close()
	load, _ := collections.LoadOrStore(collection, sync.OnceValue(func() []string {
		unpacked, err := gzip.NewReader(file)
		if err != nil {
			return nil
		}
		lines, _ := io.ReadAll(unpacked) // a test shows that the files are whole
		return strings.Split(string(lines), "\n")
	}))
	texts := load.(func() []string)()
	if int(id) >= len(texts) {
		return ""
	}
	return texts[id]
}
