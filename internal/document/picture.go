package document

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
)

// isOpaquePicture knows a JPEG file, and a PNG file in which no pixel is transparent.
// The package image/png is not used, since importing it registers a format.
func isOpaquePicture(file []byte) bool {
	const headerEnd, mostPixels = 33, 16 << 20
	const hasAlpha, rgba = 4, 6 // types of color
	if !bytes.HasPrefix(file, []byte("\x89PNG")) || len(file) < headerEnd {
		return bytes.HasPrefix(file, []byte("\xff\xd8\xff"))
	}
	width, height := uint64(binary.BigEndian.Uint32(file[16:])), uint64(binary.BigEndian.Uint32(file[20:]))
	depth, colorType, isInterlaced := file[24], file[25], file[28] != 0
	var packed []byte
	for rest := file[headerEnd:]; len(rest) >= 12; { // a length, a name, the data and a checksum
		size := int(min(uint64(binary.BigEndian.Uint32(rest)), uint64(len(rest)-12)))
		switch string(rest[4:8]) {
		case "tRNS":
			return false
		case "IDAT":
			packed = append(packed, rest[8:8+size]...)
		}
		rest = rest[12+size:]
	}
	if colorType != rgba || depth != 8 || isInterlaced || width == 0 || height == 0 || width*height > mostPixels {
		return colorType&hasAlpha == 0
	}
	rows, err := zlib.NewReader(bytes.NewReader(packed))
	return err == nil && hasFullAlpha(rows, int(width), int(height))
}

// hasFullAlpha reads rows of RGBA. Each byte is stored as its difference from a
// prediction, which is easy to make for as long as all the values before it were 255.
func hasFullAlpha(rows io.Reader, width, height int) bool {
	row := make([]byte, 1+4*width)
	for y := range height {
		_, err := io.ReadFull(rows, row)
		if err != nil {
			return false
		}
		for x := range width {
			left, up := 255*min(x, 1), 255*min(y, 1)
			predictions := [...]int{0, left, up, (left + up) / 2, max(left, up)} // by the row's filter
			if int(row[4+4*x])+itemAt(predictions[:], int(row[0])) != 255 {
				return false
			}
		}
	}
	return true
}
