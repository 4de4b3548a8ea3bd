package linalg

import "strconv"

// AppendRounded appends a finite number to eight significant digits, as JSON.
func AppendRounded(out []byte, x float64) []byte { return strconv.AppendFloat(out, x, 'g', 8, 64) }
