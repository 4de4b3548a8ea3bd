package document

import "bytes"

// Unpack is Decode for data that may be gzip: the text of a file that is not a document.
func Unpack(data []byte, encodingName string) (text string, err error) {
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		if data, err = gunzip(data); err != nil {
			return "", err
		}
	}
	return Decode(data, encodingName)
}
