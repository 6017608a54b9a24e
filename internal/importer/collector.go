package importer

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring"
	"extrema/scoring/maxdiff"
)

// A collector gathers what the files of one study hold.
type collector struct {
	dimensions []*dimension
	attributes map[string]study.Attributes
	// listed has the items of the files that come with a list of them.
	listed []study.Item
	total  int
	// fileAnnotator stands in for the annotators if the file being read names none.
	fileAnnotator string
	// last is the dimension that was added to last, and shown is scratch space.
	last  *dimension
	shown []int32
}

// A dimension gathers the judgments or the ratings of one question.
type dimension struct {
	name                       string
	items, annotators, prompts numbering
	// blocks go by the items' numbers, and categories by the prompts'.
	blocks, categories map[int32]string
	judgments          scoring.Judgments
	ratings            []study.Rating
	halves             []uint8
	promptOf           []int32
	timings            []study.Timing
	// anchors has each respondent's word on whether an item matters, and anchorOf finds it by respondent and item.
	anchors  []maxdiff.Anchor
	anchorOf map[[2]int32]bool
	// file is the one whose codes the numberings go by.
	file *table
}

// A numbering gives names their numbers in the order of first use, across files.
type numbering struct {
	names []string
	// earlier holds the names of the files before this one, so one file needs no map.
	earlier map[string]int32
	// byCode has the number, plus one, of each of the file's values.
	byCode []int32
}

func (n *numbering) number(t *table, code int32) int32 {
	if n.byCode[code] == 0 {
		n.enter(t, code)
	}
	return n.byCode[code] - 1
}

func (n *numbering) enter(t *table, code int32) {
	number, known := n.earlier[t.Values[code]]
	if !known {
		number, n.names = int32(len(n.names)), append(n.names, t.Values[code])
	}
	n.byCode[code] = number + 1
}

// makeRoom readies the numberings for the file's codes, of which there may be more as it is read.
func (d *dimension) makeRoom(t *table) {
	for _, n := range []*numbering{&d.items, &d.annotators, &d.prompts} {
		if d.file != t {
			if n.byCode = nil; n.earlier == nil {
				n.earlier = map[string]int32{}
			}
			for i := len(n.earlier); i < len(n.names); i++ {
				n.earlier[n.names[i]] = int32(i)
			}
		}
		n.byCode = append(n.byCode, make([]int32, len(t.Values)-len(n.byCode))...)
	}
	d.file = t
}

// admit counts one answer, and returns the dimension to add it to, or nil if it cannot be added.
// named is the dimension that the answer's column gives, if any.
func (t *table) admit(r row, named, annotator int32) *dimension {
	c, code := t.all, cmp.Or(named, r.origin(t.at.dimension))
	if annotator == 0 || code == 0 && t.at.dimension > 0 {
		t.bad(r.line, "the %s is blank, though other rows name one", map[bool]Role{true: RoleAnnotator, false: RoleDimension}[annotator == 0])
		t.hasBlankOrigins = !t.has("fill-down")
		return nil
	}
	if name := t.Values[code]; c.last == nil || c.last.name != name {
		at := slices.IndexFunc(c.dimensions, func(d *dimension) bool { return d.name == name })
		if at < 0 {
			at, c.dimensions = len(c.dimensions), append(c.dimensions, &dimension{name: name, blocks: map[int32]string{}, categories: map[int32]string{}, anchorOf: map[[2]int32]bool{}})
		}
		c.last = c.dimensions[at]
	}
	if c.last.file != t || len(c.last.items.byCode) < len(t.Values) {
		c.last.makeRoom(t)
	}
	switch c.total++; {
	case len(c.dimensions) > maxDimensions:
		t.err = study.Errorf(study.TooLarge, "%s has more than the limit of %d dimensions. Check its columns, such as the %s", t.Name, maxDimensions, field("dimension-column"))
	case c.total > maxJudgments:
		t.err = study.Errorf(study.TooLarge, "there are more than the limit of %d %s", maxJudgments, t.reading.of)
	case len(c.last.items.names) > maxItems:
		t.err = study.Errorf(study.TooLarge, "there are more than the limit of %d items", maxItems)
	}
	if t.reading.Count++; t.Timings {
		c.last.timings = append(c.last.timings, t.timing(r))
	}
	return c.last
}

const oddTime = "with a time unlike 2026-01-31T12:00:00Z, where the answer counts without it"

// timing returns what a row of our own exports says of when it was answered.
func (t *table) timing(r row) (timing study.Timing) {
	text := t.Values[r.origin(t.at.time)]
	if text == "" {
		return timing
	}
	at, err := time.Parse(time.RFC3339, text)
	if err != nil || at.Unix() <= 0 || at.Year() >= 9999 {
		t.odd(oddTime, r.line)
		return timing
	}
	if seconds, ok := tabular.ParseNumber(t.Values[r.origin(t.at.seconds)]); ok && seconds > 0 && seconds*1000 < math.MaxInt32 {
		timing.Millis = int32(math.Round(seconds * 1000))
	}
	timing.At = at.UnixMilli()
	return timing
}

// group records the block of an item or the category of a prompt, which must be the same in every row.
func (t *table) group(r row, at int, groups map[int32]string, members *numbering, member int32) {
	name := t.Values[r.origin(at)]
	if earlier, known := groups[member]; known && name != "" && earlier != name {
		t.err = t.Errorf(int(r.line), "%s is in %s here, and in %s earlier. It can be in only one", tabular.Quote(members.names[member]), tabular.Quote(name), tabular.Quote(earlier))
	} else if name != "" {
		groups[member] = name
	}
}

func (d *dimension) itemList() study.ItemList {
	items := lists.Map(d.items.names, func(name string) study.Item { return study.Item{ID: name, Text: name} })
	for item, block := range d.blocks {
		items[item].Block = block
	}
	return study.ItemList{Items: items}
}

func (c *collector) attributesOf(d *dimension) []study.Attributes {
	if len(c.attributes) == 0 {
		return nil
	}
	return lists.Map(d.annotators.names, func(name string) study.Attributes { return study.Attributes{}.With(c.attributes[name]) })
}

// pickDimension returns the one with the wanted name, or the only one if none is wanted.
func pickDimension[T any](all []*T, nameOf func(*T) string, wanted string) (*T, error) {
	names := lists.Map(all, nameOf)
	i := slices.Index(names, tabular.Clean(wanted))
	if i < 0 {
		i = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, tabular.Clean(wanted)) })
	}
	switch {
	case wanted == "" && len(names) > 1:
		return nil, study.Errorf(study.Invalid, "there are %d dimensions, which are never pooled: %s. Choose one %s", len(names), tabular.QuoteAll(names), with("dimension"))
	case wanted == "" || i >= 0:
		return all[max(i, 0)], nil
	case len(names) == 1 && names[0] == "":
		return nil, study.Errorf(study.Invalid, "there is no dimension %s: the files name none. Leave out %s", tabular.Quote(wanted), field("dimension"))
	}
	return nil, study.Errorf(study.Invalid, "there is no dimension %s. The dimensions are %s", tabular.Quote(wanted), tabular.QuoteAll(names))
}
