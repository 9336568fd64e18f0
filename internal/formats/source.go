package formats

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/transform"

	"github.com/puzzlec/puzzlec/internal/text"
)

// maxHead bounds how far a sniffer may look.
const maxHead = 1 << 20

// A source is a file's raw bytes. Sniffers look at its head, and a reader still starts from the beginning.
type source struct {
	name    string
	options Options
	head    []byte // taken from rest, and not yet read
	rest    io.Reader
	err     error // how rest ended; a terminal must not be asked twice
}

// open unpacks a file that is compressed.
func open(name string, r io.Reader, options Options) *source {
	const gzipMagic = "\x1f\x8b"
	raw := &source{name: name, options: options, rest: r}
	for len(raw.head) < len(gzipMagic) && strings.HasPrefix(gzipMagic, string(raw.head)) && raw.grow() {
		continue
	}
	if !bytes.HasPrefix(raw.head, []byte(gzipMagic)) {
		return raw
	}
	unpacked, err := gzip.NewReader(bufio.NewReaderSize(raw, maxLine))
	return &source{name: name, options: options, rest: unpacked, err: err}
}

// Read returns the head, then the rest.
func (s *source) Read(p []byte) (n int, err error) {
	if len(s.head) > 0 {
		n = copy(p, s.head)
		s.head = s.head[n:]
		return n, nil
	}
	if s.err == nil {
		n, s.err = s.rest.Read(p)
	}
	return n, s.err
}

// failure returns the error that cut the file short, if any did.
func (s *source) failure() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// grow waits for more of the head, and reports whether there could be any.
func (s *source) grow() bool {
	if s.err != nil || len(s.head) >= maxHead {
		return false
	}
	more := make([]byte, max(512, len(s.head)))
	var n int
	n, s.err = s.rest.Read(more)
	s.head = append(s.head, more[:n]...)
	return true
}

// headLines returns the content of each line that has some. When the head runs out it calls grow.
func (s *source) headLines(grow func() bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range s.rawLines(grow) {
			if line = content(line); line != "" && !yield(line) {
				return
			}
		}
	}
}

// rawLines is headLines for the lines as they are written.
func (s *source) rawLines(grow func() bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		seen := 0
		for whole := false; ; whole = !grow() {
			head, _ := text.Decode(s.head)
			if !whole || s.err == nil && len(s.head) < maxHead { // the rest of the last line is yet to come
				head = head[:strings.LastIndexAny(head, "\r\n")+1]
			}
			n := 0
			for line := range strings.FieldsFuncSeq(head, func(r rune) bool { return r == '\r' || r == '\n' }) {
				if n++; n <= seen {
					continue
				}
				if !yield(line) {
					return
				}
			}
			if seen = n; whole {
				return
			}
		}
	}
}

// content returns a line in plain characters, without its comment or the spaces around it.
func content(line string) string {
	line, _, _ = strings.Cut(strings.Map(text.Fold, line), "#")
	return strings.Trim(line, " \r\n\x1a")
}

// lines returns a scanner of the decoded text, which calls idle before each wait for input.
func (s *source) lines(idle func() (goOn bool)) *scanner {
	var r io.Reader = s
	if encoding := text.Sniff(s.head); encoding != text.UTF8 {
		r = transform.NewReader(s, encoding.Codec().NewDecoder())
	}
	return &scanner{r: r, idle: idle, buffer: make([]byte, maxLine+1)}
}

// firstLines yields up to most of the lines that are neither empty nor comments. Unlike peek it leaves them as they
// are written, since a tab may be a delimiter and a # part of a link.
func firstLines(src *source, most int) iter.Seq[string] {
	return func(yield func(string) bool) {
		n := 0
		for line := range src.rawLines(func() bool { return len(src.head) <= 2*maxLine && src.grow() }) {
			if isVoid(line) {
				continue
			}
			if n++; !yield(line) || n == most {
				return
			}
		}
	}
}

// isVoid reports whether a line is empty, a comment or a Markdown fence. A lone # is the name of a column.
func isVoid(line string) bool {
	rest, comment := strings.CutPrefix(strings.Trim(line, " \x1a\u00a0"), "#")
	return rest == "" || strings.HasPrefix(rest, "```") || comment && !strings.ContainsAny(rest[:1], delimiters)
}
