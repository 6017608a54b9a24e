package importer

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

var ratingReader = &reader{of: OfRatings, layouts: []layout{rowPerRating, columnPerRater, rowPerRater, ratingLists}, guess: guessRatings,
	prepare: func(t *table) {
		t.forgetRatedNames()
		t.takeOrigins()
	},
	// A rating of the item "word" is no header.
	isHeader: func(cells []string) bool {
		keys := lists.Map(cells, keyOf)
		known := lists.Filter([][]string{itemNames, annotatorNames, dimensionNames, {"id"}}, func(names []string) bool { return hasAny(keys, names...) })
		return len(known) > 1 && !slices.ContainsFunc(cells, tabular.IsNumber)
	},
}

// Ratings are what a study's files hold, and how they were read.
type Ratings struct {
	Report
	// Sets has the counted ratings of each dimension, on one list of items.
	Sets []*study.RatingSet
}

// Set returns the named dimension, or the only one if the name is empty.
func (r *Ratings) Set(dimension string) (*study.RatingSet, error) {
	return pickDimension(r.Sets, func(set *study.RatingSet) string { return set.Dimension }, dimension)
}

// ReadRatings is ReadJudgments for ratings.
func ReadRatings(files []tabular.File, o Options) (*Ratings, error) {
	result := &Ratings{}
	if low, high := o.scale(); low >= high {
		return result, study.Errorf(study.Invalid, "the scale runs from %g to %g, but its start must be below its end", low, high)
	}
	all, err := ratingReader.read(files, o, &result.Report)
	if err != nil {
		return result, err
	}
	// Each dimension has met the items in an order of its own, and lacks those that were left blank.
	var items []study.Item
	numberOf := map[string]int32{}
	for _, d := range all.dimensions {
		numbers := lists.Map(d.itemList().Items, func(item study.Item) int32 { return enter(numberOf, item.ID, &items, item) })
		for i := range d.ratings {
			d.ratings[i].Item = numbers[d.ratings[i].Item]
		}
	}
	result.Sets = lists.Map(all.dimensions, func(d *dimension) *study.RatingSet {
		return &study.RatingSet{Items: items, Dimension: d.name, Annotators: d.annotators.names, Attributes: all.attributesOf(d), Ratings: d.ratings, Timings: d.timings}
	})
	result.findSimilar(items)
	return result, nil
}

// scale returns the ends that ratings must lie between, which are infinite unless both are given.
func (s Settings) scale() (low, high float64) {
	low, hasLow := tabular.ParseNumber(s.Get("min"))
	high, hasHigh := tabular.ParseNumber(s.Get("max"))
	if !hasLow || !hasHigh {
		return math.Inf(-1), math.Inf(1)
	}
	return low, high
}

var labelStudioRating = regexp.MustCompile(`^\[\{"(?:rating|number)": ?([^,}]+)\}\]$`)

// unwrapped takes the number from Label Studio's [{"rating": 7}].
func unwrapped(cell string) string {
	if !strings.HasPrefix(cell, "[{") {
		return cell
	}
	return labelStudioRating.ReplaceAllString(cell, "$1")
}

const defaultRatingDimension = "rating"

// A ratingColumn is what the name of a column of ratings gives them. The rest comes from their row.
type ratingColumn struct{ item, annotator, dimension string }

// readRatings reads the columns of ratings, each as describe takes its name. An item may be in
// several columns, whose cells are joined, or in column -1, which stands for the rows' numbers.
func (t *table) readRatings(describe func(name string) ratingColumn) error {
	items, values := t.columns[RoleItem], t.columns[RoleRating]
	if others := t.free(); !t.has("columns") && len(others) > 0 {
		t.reading.remark("Not taken for ratings: %s. To choose the columns, %s.", t.quoted(others...), give("columns", ""))
	}
	if err := t.code(items, values...); err != nil {
		return err
	}
	t.dropSummaryRow()
	codes := lists.Map(values, func(column int) [3]int32 {
		named := describe(t.Header[column])
		if t.at.dimension > 0 {
			named.dimension = ""
		}
		return [3]int32{t.codeOf(named.item), t.codeOf(named.annotator), t.codeOf(named.dimension)}
	})
	if err := t.refuseMissingCodes(len(items), len(values)); err != nil {
		return err
	}
	parsed, scratch, number := make([][]float64, len(t.Values)), make([]string, len(t.Header)), 0
	for r := range t.rows() {
		item, cells := t.ratedItem(r, number+1), r.cells[len(items):][:len(values)]
		if number++; number <= 2 && t.reading.Count == 0 && len(cells) > 1 && !slices.ContainsFunc(cells, func(code int32) bool { return tabular.IsNumber(unwrapped(t.Values[code])) }) &&
			t.reading.Layout != RatingLists {
			t.odd("under the header with no number, skipped", r.line)
			continue
		}
		for at, cell := range cells {
			if parsed[cell] == nil {
				parsed[cell] = t.parseRatings(r.line, values[at], t.Values[cell], scratch)
			}
			for _, value := range parsed[cell] {
				t.addRating(r, cmp.Or(codes[at][0], item), cmp.Or(codes[at][1], r.cells[t.at.annotator]), codes[at][2], value)
			}
		}
	}
	return nil
}

// refuseMissingCodes refuses a number that surveys write for no answer, if it lies far from all ratings and no scale is given.
func (t *table) refuseMissingCodes(start, n int) error {
	if given, _ := t.scale(); !math.IsInf(given, 0) || t.column(RoleSeconds) >= 0 { // Our own exports have no such codes.
		return nil
	}
	isCode := func(x float64) bool { return slices.Contains([]float64{-9999, -999, -99, 99, 999, 9999}, x) }
	low, high, seen, lineOf := math.Inf(1), math.Inf(-1), make([]bool, len(t.Values)), map[float64]int32{}
	for r := range t.rows() {
		for _, cell := range r.cells[start:][:n] {
			if seen[cell] {
				continue
			}
			seen[cell] = true
			if x, ok := tabular.ParseNumber(t.Values[cell]); ok && isCode(x) {
				lineOf[x] = r.line
			} else if ok {
				low, high = min(low, x), max(high, x)
			}
		}
	}
	for _, x := range slices.Sorted(maps.Keys(lineOf)) {
		if low <= high && (x/3 > high && x > 0 || x/3 < low && x < 0) {
			return t.Errorf(int(lineOf[x]), "%g seems to stand for no answer, since the other ratings run from %g to %g. Empty those cells, or give the scale %s",
				x, low, high, study.Advice{Field: "min", Command: "with --scale", Page: study.Messagef("under %s and %s", field("min"), field("max"))})
		}
	}
	return nil
}

func (t *table) ratedItem(r row, number int) int32 {
	switch items := t.columns[RoleItem]; {
	case len(items) == 0 || slices.Contains(r.cells[:len(items)], 0) && items[0] >= 0:
		return 0
	case items[0] < 0:
		return t.codeOf(strconv.Itoa(number))
	case len(items) > 1:
		return t.codeOf(strings.Join(lists.Map(r.cells[:len(items)], func(code int32) string { return t.Values[code] }), ", "))
	}
	return r.cells[0]
}

// parseRatings returns those of a cell, or nil if that makes its row bad. scratch is as wide as a row.
func (t *table) parseRatings(line int32, column int, cell string, scratch []string) []float64 {
	values, texts := []float64{}, []string{unwrapped(cell)}
	if list := ratingList(cell); list != nil && t.reading.Layout == RatingLists {
		texts = list
	}
	low, high := t.scale()
	for _, scratch[column] = range texts {
		value, err := t.Number(tabular.Row{Cells: scratch}, column)
		if err != nil {
			t.refused(int(line), err)
			return nil
		} else if value < low || value > high {
			t.bad(line, "%s in column %s is off the scale, which runs from %g to %g", scratch[column], t.quoted(column), low, high)
			return nil
		} else if !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	return values
}

func (t *table) addRating(r row, item, annotator, dimension int32, value float64) {
	if item == 0 {
		t.bad(r.line, "a rating has no item. Fill it in, or delete the row")
	} else if t.err != nil {
		return
	} else if d := t.admit(r, dimension, annotator); d != nil {
		rating := study.Rating{Item: d.items.number(t, item), Annotator: d.annotators.number(t, annotator), Value: value}
		if d.ratings = append(d.ratings, rating); t.at.block > 0 {
			t.group(r, t.at.block, d.blocks, &d.items, rating.Item)
		}
	}
}

// dropSummaryRow drops a last row of totals or means. Where each item has one row, the word could be an item, so its number must agree.
func (t *table) dropSummaryRow() {
	at, last := 0, len(t.Lines)-1
	if last < 1 {
		return
	} else if t.rowPerPerson || t.Row(last)[at] == 0 {
		at = t.at.annotator
	}
	label, othersRepeat, seen := t.Row(last)[at], at == t.at.annotator, make([]bool, len(t.Values))
	if !slices.Contains([]string{"total", "grandtotal", "sum", "mean", "average"}, keyOf(t.Values[label])) {
		return
	}
	rating := func(i int) (float64, bool) { return tabular.ParseNumber(t.Values[t.Row(i)[len(t.columns[RoleItem])]]) }
	sum, n := 0.0, 0.0
	for i := range last {
		code := t.Row(i)[at]
		othersRepeat, seen[code] = othersRepeat || seen[code], true
		if x, ok := rating(i); ok {
			sum, n = sum+x, n+1
		}
	}
	if x, _ := rating(last); !seen[label] && (othersRepeat || n > 1 && min(math.Abs(x-sum), math.Abs(x-sum/n)) < 0.006) {
		t.odd("of "+tabular.Quote(t.Values[label])+" at the end, skipped as a summary", t.Lines[last])
		t.Lines = t.Lines[:last]
	}
}
