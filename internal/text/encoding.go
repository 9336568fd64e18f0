package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// An Encoding is a way to save text.
type Encoding uint8

// The encodings that are told from a file's content.
const (
	UTF8 Encoding = iota
	UTF8BOM
	UTF16LE
	UTF16BE
	UTF16LEBOM
	UTF16BEBOM
	Windows1252 // a guess, for bytes that are not UTF-8
)

// Sniff tells the Unicode encoding from the first bytes of a file.
func Sniff(head []byte) Encoding {
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		return UTF8BOM
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return UTF16LEBOM
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return UTF16BEBOM
	case len(head) >= 4 && head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		return UTF16LE
	case len(head) >= 4 && head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		return UTF16BE
	}
	return UTF8
}

// Codec returns the converter for e. Its decoder drops the byte order mark, and its encoder writes it.
func (e Encoding) Codec() encoding.Encoding {
	switch e {
	case UTF8BOM:
		return unicode.UTF8BOM
	case UTF16LE:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case UTF16BE:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case UTF16LEBOM:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case UTF16BEBOM:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case Windows1252:
		return charmap.Windows1252
	}
	return unicode.UTF8
}

// Decode returns a whole file as valid UTF-8, and the encoding that it was in.
func Decode(data []byte) (string, Encoding) {
	e := Sniff(data)
	if e == UTF8 {
		if utf8.Valid(data) {
			return string(data), e
		}
		e = Windows1252
	}
	// These decoders never fail: they put U+FFFD for what they cannot read.
	decoded, _ := e.Codec().NewDecoder().Bytes(data)
	return string(decoded), e
}

// Encode returns text in an encoding. Where Decode would not know it again, as with UTF-16 that has no byte order mark
// and does not start with Latin letters, it writes a byte order mark, in UTF-8 for Windows1252.
func Encode(s string, e Encoding) ([]byte, error) {
	data, err := e.Codec().NewEncoder().Bytes([]byte(s))
	if err != nil {
		return nil, err
	}
	if again, _ := Decode(data); again == s {
		return data, nil
	}
	switch e {
	case UTF16LE:
		e = UTF16LEBOM
	case UTF16BE:
		e = UTF16BEBOM
	default:
		e = UTF8BOM
	}
	return e.Codec().NewEncoder().Bytes([]byte(s))
}
