package importer

import (
	"fmt"
	"regexp"
	"slices"

	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

var wholeNumber = regexp.MustCompile(`^(-?\d+)([.,]0)?$`)

// mendGaps undoes how programs mark the gaps that tuples of mixed sizes leave.
// A row starts with size items, and its choices end at width.
func (c *chooser) mendGaps(size, width int) {
	hasDecimal := func(v string) bool { return len(v) > 2 && (v[len(v)-2:] == ".0" || v[len(v)-2:] == ",0") }
	// pandas writes 17 as 17.0 in any column that has a blank, which the first item's has not.
	isFromPandas := slices.ContainsFunc(c.Values, hasDecimal)
	for i := 0; i < len(c.Lines) && isFromPandas; i++ {
		first := c.Values[c.Row(i)[0]]
		isFromPandas = first == "" || !hasDecimal(first) && wholeNumber.MatchString(first)
	}
	if isFromPandas {
		whole := lists.Map(c.Values, func(value string) int32 { return c.codeOf(wholeNumber.ReplaceAllString(value, "$1")) })
		c.replace(width, func(code int32) int32 { return whole[code] })
	}
	for mark, value := range c.Values {
		if mark == 0 || !tabular.IsMissing(value) {
			continue
		}
		if may, sure := c.pads(int32(mark)); sure {
			c.reading.remark("%s at the end of a tuple was read as a blank.", tabular.Quote(value))
			c.replace(size, func(code int32) int32 {
				if code == int32(mark) {
					return 0
				}
				return code
			})
		} else if may {
			c.reading.remark("%s was read as an item, though it only ends tuples. If it stands for a blank, empty those cells.", tabular.Quote(value))
		}
	}
}

func (t *table) replace(width int, with func(code int32) int32) {
	for r := range t.rows() {
		for at, code := range r.cells[:width] {
			r.cells[at] = with(code)
		}
	}
}

// pads may hold of a mark such as R's NA that only ever ends tuples. It is sure if the
// mark comes twice in one, or if it ends many and is never chosen.
func (c *chooser) pads(mark int32) (may, sure bool) {
	const many = 5
	tuples, chosen := map[string]bool{}, false
	for s := range c.screens {
		at := slices.Index(s.items, mark)
		if at < 0 {
			continue
		} else if at < 2 || slices.ContainsFunc(s.items[at:], func(code int32) bool { return code != mark && code != 0 }) {
			return false, false
		} else if len(tuples) < many {
			tuples[fmt.Sprint(s.items)] = true
		}
		sure = sure || slices.Contains(s.items[at+1:], mark)
		chosen = chosen || slices.ContainsFunc(s.choices[:], func(choice int32) bool {
			p := c.placeOf(choice)
			return choice == mark || max(p.number, p.letter) == at+1 && !slices.Contains(s.items, choice)
		})
	}
	return len(tuples) > 0, sure || len(tuples) == many && !chosen
}

// refuseShifted catches a shorter tuple with no blank cells after it, whose choices have so moved under the items' columns.
func (c *chooser) refuseShifted(full int) {
	ways := []Choices{ByItem, ByPosition, ByLetter}
	for _, line := range c.Short {
		i, _ := slices.BinarySearch(c.Lines, line)
		cells := c.Row(i)
		points := func(how Choices, size, at int) bool { return c.pick(how, cells[:size], cells[at]) >= 0 }
		hasWorst := slices.ContainsFunc(ways, func(how Choices) bool { return points(how, full, full+len(c.columns[RoleBest])) })
		for size := 2; size < full && !hasWorst && c.err == nil; size++ {
			if slices.ContainsFunc(ways, func(how Choices) bool { return points(how, size, size) && points(how, size, size+1) }) {
				c.err = c.Errorf(int(line), "the row is short of cells, and its choices seem to lie under the items' columns. "+
					"Give a tuple of %d items a blank cell for each item that it lacks", size)
			}
		}
	}
}
