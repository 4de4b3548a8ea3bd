package linalg

// strconv takes as long to read a matrix, and to write its factors, as the SVD
// takes to find them. These two functions do the usual cases in a third of that
// time and hand strconv the rest.

import (
	"math"
	"strconv"
)

// The powers of ten that a float64 holds exactly end here.
const exactPowers = 22

// ParseDecimal is strconv.ParseFloat for 64 bits.
func ParseDecimal(s string) (float64, error) {
	i := 0
	if s != "" && s[0] == '-' {
		i++
	}
	digits, afterWhole := readDigits(s, i, 0)
	count, exponent := afterWhole-i, 0
	if i = afterWhole; i < len(s) && s[i] == '.' {
		digits, i = readDigits(s, i+1, digits)
		exponent = afterWhole + 1 - i
		count -= exponent
	}
	if i+1 < len(s) && len(s)-i <= len("e+000") && s[i]|0x20 == 'e' {
		sign, from := 1, i+1
		switch s[from] {
		case '-':
			sign, from = -1, from+1
		case '+':
			from++
		}
		if written, end := readDigits(s, from, 0); end > from {
			exponent, i = exponent+sign*int(written), end
		}
	}
	if i != len(s) || count == 0 || count > 19 || digits >= 1<<62 || exponent > 0 || exponent < -exactPowers {
		return strconv.ParseFloat(s, 64)
	}
	// The quotient and its exact remainder hold some 100 bits, which settle the
	// rounding unless the number is all but midway between two floats.
	high, power := float64(int64(digits)), math.Pow10(-exponent)
	quotient := high / power
	correction := (math.FMA(-quotient, power, high) + float64(int64(digits)-int64(high))) / power
	value := quotient + correction*(1-1e-9)
	if value != quotient+correction*(1+1e-9) {
		return strconv.ParseFloat(s, 64)
	}
	if s[0] == '-' {
		value = -value
	}
	return value, nil
}

// readDigits appends the digits from s[i] on to number, eight at a time where it can.
func readDigits(s string, i int, number uint64) (uint64, int) {
	const ones = 0x0101010101010101
	for ; i+8 <= len(s); i += 8 {
		b := s[i : i+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		if word -= '0' * ones; (word|(word+0x76*ones))&(0x80*ones) != 0 {
			break
		}
		word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
		word = (word*100 + word>>16) & 0x0000ffff0000ffff
		number = number*1e8 + (word*10000+word>>32)&0xffffffff
	}
	for ; i < len(s) && s[i]-'0' < 10; i++ {
		number = number*10 + uint64(s[i]-'0')
	}
	return number, i
}

// AppendRounded appends a finite number to eight significant digits, as JSON.
func AppendRounded(out []byte, x float64) []byte {
	size := math.Abs(x)
	if size == 0 {
		return append(out, '0')
	}
	if !(size > 1e-98 && size < 1) {
		return strconv.AppendFloat(out, x, 'g', 8, 64)
	}
	// 1233/4096 is log10(2), so this is the decimal exponent or one below it.
	exponent := (int(math.Float64bits(size)>>52) - 1023) * 1233 >> 12
	digits := uint32(size*math.Pow10(7-exponent) + 0.5)
	if digits >= 1e8 {
		exponent++
		digits = uint32(size*math.Pow10(7-exponent) + 0.5)
	}
	// Split into halves, quarters and eighths within one word: a digit to a byte.
	word := uint64(digits/10000) | uint64(digits%10000)<<32
	upper := word * 10486 >> 20 & 0x0000007f0000007f
	word = upper | (word-100*upper)<<16
	upper = word * 103 >> 10 & 0x000f000f000f000f
	word = upper | (word-10*upper)<<8 | 0x3030303030303030
	out = append(out, '-')[:len(out)+int(math.Float64bits(x)>>63)]
	return append(out, byte(word), '.', byte(word>>8), byte(word>>16), byte(word>>24), byte(word>>32), byte(word>>40), byte(word>>48), byte(word>>56),
		'e', '-', '0'+byte(-exponent/10), '0'+byte(-exponent%10))
}
