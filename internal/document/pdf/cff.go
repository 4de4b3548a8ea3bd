package pdf

// compactReader reads a font program in the Compact Font Format (Adobe's
// technical note 5176). Past the end of the data it reads zeros.
type compactReader struct {
	data string
	at   int
}

func (r *compactReader) number(size int) (n int) {
	for range size {
		n <<= 8
		if r.at >= 0 && r.at < len(r.data) {
			n |= int(r.data[r.at])
		}
		r.at++
	}
	return n
}

// index reads a list of strings. It ends at one that is out of bounds.
func (r *compactReader) index() (items []string) {
	count := r.number(2)
	if count == 0 {
		return nil
	}
	size := min(r.number(1), 4)
	origin := r.at + (count+1)*size - 1
	start := origin + r.number(size)
	for range count {
		end := origin + r.number(size)
		if start < 0 || end < start || end > len(r.data) {
			break
		}
		items = append(items, r.data[start:end])
		start = end
	}
	r.at = start
	return items
}

// compactDict returns the last whole number before each one-byte operator of a dictionary.
func compactDict(data string) (values [22]int) {
	r, operand := compactReader{data: data}, 0
	for r.at < len(data) {
		switch b := r.number(1); {
		case b == 12: // an operator of two bytes
			r.at++
		case b < len(values):
			values[b] = operand
		case b == 28:
			operand = r.number(2)
		case b == 29:
			operand = r.number(4)
		case b == 30: // a real number, which ends with the half byte 15
			for r.at < len(data) && r.number(1)&15 != 15 {
				operand = 0
			}
		case b <= 246:
			operand = b - 139
		case b <= 250:
			operand = (b-247)*256 + r.number(1) + 108
		default:
			operand = -(b-251)*256 - r.number(1) - 108
		}
	}
	return values
}

// compactEncoding returns the text of each code in a compact font's own
// encoding, or nothing if the font uses a standard one.
func compactEncoding(program string) *[256]string {
	const charsetKey, encodingKey = 15, 16
	var texts [256]string
	r := compactReader{data: program, at: 2}
	r.at = r.number(1)
	r.index() // the font's name
	dicts, ownNames := r.index(), r.index()
	if len(dicts) == 0 {
		return &texts
	}
	top := compactDict(dicts[0])
	if top[encodingKey] <= 1 {
		return &texts
	}
	nameIDs := r.charset(top[charsetKey])
	r.at = top[encodingKey]
	format, glyph := r.number(1), 0
	for range r.number(1) {
		first, more := r.number(1), r.number(format&1)
		for code := first; code <= min(first+more, 255) && glyph < len(nameIDs); code++ {
			texts[code] = textOfNameID(nameIDs[glyph], ownNames)
			glyph++
		}
	}
	const hasSupplement = 0x80
	if format&hasSupplement != 0 {
		for range r.number(1) {
			code := r.number(1)
			texts[code] = textOfNameID(r.number(2), ownNames)
		}
	}
	return &texts
}

// charset returns the ids of the names of the first 256 glyphs, from glyph 1 on.
func (r *compactReader) charset(offset int) (ids []int) {
	const lastPredefined = 2
	r.at = offset
	format := min(r.number(1), 2) // which is also the size of a range's length
	for len(ids) < 256 {
		first, more := len(ids)+1, 0
		if offset > lastPredefined {
			first, more = r.number(2), r.number(format)
		}
		for id := first; id <= first+more && len(ids) < 256; id++ {
			ids = append(ids, id)
		}
	}
	return ids
}

// textOfNameID takes the id of a standard glyph name, or of one of the font's own.
func textOfNameID(id int, ownNames []string) string {
	const (
		lastASCII, firstOwn = 95, 391
		oldStyleZero, ff    = 239, 266
		smallA              = 274
		latin               = "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ–†‡·¶•‚„”»…‰¿`´ˆ˜¯˘˙¨˚¸˝˛ˇ—ÆªŁØŒºæıłøœß" +
			"¹¬µ™Ð½±Þ¼÷¦°þ¾²®−ð×³©ÁÂÄÀÅÃÇÉÊËÈÍÎÏÌÑÓÔÖÒÕŠÚÛÜÙÝŸŽáâäàåãçéêëèíîïìñóôöòõšúûüùýÿž"
		lastLatin = 228
	)
	switch {
	case id == 0:
		return ""
	case id <= lastASCII:
		return string(baseCharacter("", byte(id-1+' ')))
	case id <= lastLatin:
		return string([]rune(latin)[id-lastASCII-1])
	case id >= oldStyleZero && id < oldStyleZero+10:
		return string(rune('0' + id - oldStyleZero))
	case id >= ff && id < ff+3:
		return []string{"ff", "ffi", "ffl"}[id-ff]
	case id >= smallA && id < smallA+26:
		return string(rune('a' + id - smallA))
	case id >= firstOwn && id-firstOwn < len(ownNames):
		return textOrUnknown(ownNames[id-firstOwn])
	}
	return unknownText
}
