package formats

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A game ID of Simon Tatham's Solo is "parameters:givens[,regions][,cages,sums]".

// A solo is a game ID, decoded.
type solo struct {
	size                      int
	box                       puzzle.Shape
	jigsaw, diagonals, killer bool

	givens, sums   []int // by cell; 0 for none
	regions, cages [][]int
}

func sniffTatham(src *source) bool {
	for line := range firstLines(src, 1) {
		id := gameID(line)
		end := strings.IndexAny(id, ":#")
		if end < 0 || end == len(id)-1 {
			return strings.Contains(line, soloPage)
		}
		_, err := soloParameters(id[:end])
		return strings.Contains(line, soloPage) || err == nil && strings.ContainsAny(id[:end], "xj")
	}
	return false
}

// soloPage is what stands before the ID in a link to the web version.
const soloPage = "solo.html#"

// gameID returns the first word of a line, or the ID in it if it is a link.
func gameID(line string) string {
	line = strings.TrimSpace(strings.Map(text.Fold, line))
	if _, id, found := strings.Cut(line, soloPage); found {
		line = strings.NewReplacer("%3A", ":", "%3a", ":", "%2C", ",", "%2c", ",", "%23", "#").Replace(id)
	}
	id, _, _ := strings.Cut(line, " ")
	return strings.Trim(id, `"'`)
}

func readTatham(src *source, c *collector) {
	for lines := src.lines(c.flush); !c.done() && lines.scan(); {
		r := lines.record()
		if isVoid(strings.TrimSpace(r.text)) {
			continue
		}
		b := newBoard(src.name, record{number: r.number, text: r.text, tooLong: lines.cut})
		if fault, found := b.unreadable(); found {
			c.add(invalid(fault))
			continue
		}
		addSolo(c, b.file.Line(r.number), r.number)
	}
}

func addSolo(c *collector, line diag.Span, number int) {
	id := gameID(line.Text())
	if at := strings.IndexAny(id, ":#"); at >= 0 && id[at] == '#' {
		c.add(invalid(diag.Errorf(diag.Unsupported, line, "this is a random seed, which only Solo's own generator can turn into a puzzle").
			WithHelp("open it in Solo, and copy the game ID from Game > Specific; it has `:` in place of `#`")))
		return
	}
	s, err := decodeSolo(id)
	switch {
	case s.size > MaxSize:
		c.add(invalid(tooLarge(line, s.size)))
	case err != nil:
		c.add(invalid(diag.Errorf(diag.BadRecord, line, "this Solo game ID %v", err)))
	case !c.addSoundGrid(s.classic(), number):
		c.addImport(s.source(), number)
	}
}

// cutNumber takes the digits from the start of s. It returns 0 if there are none, and caps a number of any length.
func cutNumber(s string) (n int, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	value, _ := strconv.ParseUint(s[:len(s)-len(rest)], 10, 15)
	return int(value), rest
}

// soloParameters reads such as 3x3, 9j and 2x3xkdb. Symmetry and difficulty concern only the generator.
func soloParameters(parameters string) (s solo, err error) {
	rows, rest := cutNumber(parameters)
	cols, shaped := rows, len(rest) > 1 && rest[0] == 'x' && isDigit(rune(rest[1]))
	if shaped {
		cols, rest = cutNumber(rest[1:])
	}
	s = solo{size: rows * cols, box: puzzle.Shape{Rows: rows, Cols: cols}}
	s.diagonals, s.killer = strings.Contains(rest, "x"), strings.Contains(rest, "k")
	if s.jigsaw = strings.Contains(rest, "j") || cols == 1; s.jigsaw && !shaped {
		s.size = rows
	}
	if s.size == 0 || strings.Trim(rest, "jxkrmad248tbieu") != "" {
		return solo{}, fmt.Errorf("starts with %s, not with parameters such as 3x3, 3x3k or 9j", text.Snippet(parameters))
	}
	return s, nil
}

func decodeSolo(id string) (s solo, err error) {
	parameters, description, _ := strings.Cut(id, ":")
	if s, err = soloParameters(parameters); err != nil || s.size > MaxSize {
		return s, err
	}
	wanted := []string{"givens"}
	if s.jigsaw {
		wanted = append(wanted, "regions")
	}
	if s.killer {
		wanted = append(wanted, "cages", "sums")
	}
	parts := strings.Split(description, ",")
	if len(parts) != len(wanted) {
		return s, fmt.Errorf("has %s after the colon, but needs %s", text.Plural(len(parts), "part"), text.List(wanted, "and"))
	}
	for i, part := range parts {
		switch wanted[i] {
		case "givens":
			s.givens, err = soloNumbers(part, s.size, s.size)
		case "regions":
			s.regions, err = soloAreas(part, s.size)
		case "cages":
			s.cages, err = soloAreas(part, s.size)
		case "sums":
			s.sums, err = soloNumbers(part, s.size, s.size*(s.size+1)/2)
		}
		if err != nil {
			return s, fmt.Errorf("has %s that %w", wanted[i], err)
		}
	}
	return s, s.checkAreas()
}

func strayCharacter(rest string) error {
	return fmt.Errorf("hold a stray %s", text.Snippet(string([]rune(rest)[0])))
}

// soloNumbers reads a number for each cell. A letter is a run of blanks, and _ parts two numbers.
func soloNumbers(code string, size, most int) (numbers []int, err error) {
	for code != "" {
		switch b := code[0]; {
		case 'a' <= b && b <= 'z':
			numbers, code = append(numbers, make([]int, b-'a'+1)...), code[1:]
		case b == '_':
			code = code[1:]
		case isDigit(rune(b)):
			n, rest := cutNumber(code)
			if n < 1 || n > most {
				return nil, fmt.Errorf("hold %s, which is not in 1..%d", text.Snippet(code[:len(code)-len(rest)]), most)
			}
			numbers, code = append(numbers, n), rest
		default:
			return nil, strayCharacter(code)
		}
	}
	if len(numbers) != size*size {
		return nil, fmt.Errorf("cover %s, not %d", text.Plural(len(numbers), "cell"), size*size)
	}
	return numbers, nil
}

// soloAreas returns the cells of each area that walls enclose. The code walks the inner edges: the upright ones by row,
// then the level ones by column. A character is a run of open edges and, but for z, a wall. One more wall ends it.
func soloAreas(code string, size int) (areas [][]int, err error) {
	var open []bool
	for at, b := range []byte(code) {
		run := strings.IndexByte("_abcdefghijklmnopqrstuvwxyz", b)
		if run < 0 {
			return nil, strayCharacter(code[at:])
		}
		if open = append(open, slices.Repeat([]bool{true}, min(run, 25))...); b != 'z' {
			open = append(open, false)
		}
	}
	half := size * (size - 1)
	if len(open) != 2*half+1 {
		return nil, fmt.Errorf("cover %s, not %d", text.Plural(max(len(open)-1, 0), "edge"), 2*half)
	}
	joined := make([][]int, size*size)
	for edge := range 2 * half {
		line, step := edge%half/(size-1), edge%(size-1)
		a, b := line*size+step, line*size+step+1
		if edge >= half {
			a, b = step*size+line, (step+1)*size+line
		}
		if open[edge] {
			joined[a], joined[b] = append(joined[a], b), append(joined[b], a)
		}
	}
	return components(joined), nil
}

// components returns the sets of cells that are joined, all in reading order.
func components(joined [][]int) (areas [][]int) {
	seen := make([]bool, len(joined))
	for first := range joined {
		var area []int
		for todo := []int{first}; len(todo) > 0; todo = todo[1:] {
			if at := todo[0]; !seen[at] {
				seen[at], area, todo = true, append(area, at), append(todo, joined[at]...)
			}
		}
		if slices.Sort(area); area != nil {
			areas = append(areas, area)
		}
	}
	return areas
}

func (s solo) checkAreas() error {
	for _, region := range s.regions {
		if len(region) != s.size {
			return fmt.Errorf("has a region of %s at %s, not of %d", text.Plural(len(region), "cell"), s.cellName(region[0]), s.size)
		}
	}
	for _, cage := range s.cages {
		if len(s.sumsIn(cage)) > 1 {
			return errors.New("has two sums in the cage at " + s.cellName(cage[0]))
		}
	}
	return nil
}

func (s solo) sumsIn(cage []int) (sums []int) {
	for _, at := range cage {
		if s.sums[at] > 0 {
			sums = append(sums, s.sums[at])
		}
	}
	return sums
}

func (s solo) cellName(at int) string { return fmt.Sprintf("r%dc%d", at/s.size+1, at%s.size+1) }

// classic returns the cells of a plain 9x9, and nil for any other puzzle.
func (s solo) classic() (cells []byte) {
	if s.box.Rows != 3 || s.box.Cols != 3 || s.jigsaw || s.diagonals || s.killer {
		return nil
	}
	for _, value := range s.givens {
		cells = append(cells, ".123456789"[value])
	}
	return cells
}

// source writes the puzzle as .puz.
func (s solo) source() []byte {
	puz := fmt.Appendf(nil, "sudoku %d\n", s.size)
	if s.jigsaw {
		labels := make([]int, len(s.givens))
		for i, region := range s.regions {
			for _, at := range region {
				labels[at] = i + 1
			}
		}
		puz = s.appendBlock(puz, "regions", labels)
	} else {
		puz = fmt.Appendf(puz, "box %s\n", s.box)
	}
	if slices.Max(s.givens) > 0 {
		puz = s.appendBlock(puz, "givens", s.givens)
	}
	if s.diagonals {
		puz = append(puz, "diagonals\n"...)
	}
	for _, cage := range s.cages {
		if sums := s.sumsIn(cage); sums != nil {
			puz = fmt.Appendf(puz, "cage %d:", sums[0])
		} else {
			puz = append(puz, "distinct"...)
		}
		for _, at := range cage {
			puz = append(puz, " "+s.cellName(at)...)
		}
		puz = append(puz, '\n')
	}
	return puz
}

func (s solo) appendBlock(puz []byte, name string, numbers []int) []byte {
	puz = append(puz, name+" {\n"...)
	for row := range slices.Chunk(numbers, s.size) {
		puz = append(puz, ' ')
		for _, n := range row {
			word := "."
			if n > 0 {
				word = strconv.Itoa(n)
			}
			puz = fmt.Appendf(puz, " %*s", len(strconv.Itoa(s.size)), word)
		}
		puz = append(puz, '\n')
	}
	return append(puz, "}\n"...)
}
