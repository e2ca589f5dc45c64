// Package decimal reads numbers as JSON spells them, and quickly, since lists are mostly numbers.
package decimal

import "strconv"

// A float64 holds any 15 digits exactly, and these powers too, so one division
// gives the correctly rounded value (Clinger 1990).
var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// Scan reads the finite number that begins s. The length is 0 if there is none.
func Scan(s string) (value float64, length int) {
	start, sign := 0, 1.0
	if s != "" && s[0] == '-' {
		start, sign = 1, -1
	}
	digits, end := scanDigits(0, s, start)
	count, decimals := end-start, 0
	if count == 0 || count > 1 && s[start] == '0' {
		return 0, 0
	}
	if end < len(s) && s[end] == '.' {
		point := end
		digits, end = scanDigits(digits, s, point+1)
		decimals = end - point - 1
		if decimals == 0 {
			return 0, 0
		}
	}
	if count+decimals >= len(powersOfTen) || end < len(s) && s[end]|0x20 == 'e' {
		return scanLong(s, end)
	}
	return sign * float64(digits) / powersOfTen[decimals], end
}

// scanLong goes on from the end of the fraction.
func scanLong(s string, end int) (value float64, length int) {
	if end < len(s) && s[end]|0x20 == 'e' {
		end++
		if end < len(s) && (s[end] == '-' || s[end] == '+') {
			end++
		}
		_, end = scanDigits(0, s, end)
	}
	value, err := strconv.ParseFloat(s[:end], 64)
	if err != nil {
		return 0, 0
	}
	return value, end
}

// scanDigits appends the digits from s[at] on to value, and returns where they end.
func scanDigits(value int64, s string, at int) (int64, int) {
	for ; uint(at) < uint(len(s)) && s[at]-'0' <= 9; at++ {
		value = value*10 + int64(s[at]-'0')
	}
	return value, at
}
