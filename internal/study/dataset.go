// Package study holds the domain's types and rules, free of any infrastructure.
package study

import (
	"slices"
	"strings"

	"extrema/scoring"
	"extrema/scoring/maxdiff"
)

// Tuple sizes that a best-worst study may have.
const (
	MinTupleSize = 2
	MaxTupleSize = 9
)

// An Item is one thing to be judged.
type Item struct {
	// ID is the researcher's own name for the item. Annotators never see it.
	ID string
	// Text is what annotators see. A list without ids uses the text as the id.
	Text string
	// Media is the URL or uploaded file name of an image, sound or video.
	Media string
	// Block confines comparisons: items meet only others of the same block.
	Block string
	// Context is shown above any tuple that holds the item.
	Context string
	// Extra holds the item's cells under ItemList.Columns.
	Extra []string
}

// Cell returns the item's cell in a column, or "" where it has none, as in column −1.
func (item Item) Cell(column int) string {
	if column < 0 || column >= len(item.Extra) {
		return ""
	}
	return item.Extra[column]
}

// ColumnNamed returns the index of a column, whatever its capitals, or −1.
func ColumnNamed(columns []string, name string) int {
	return slices.IndexFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
}

// An ItemList is the researcher's items with the other columns of their list.
type ItemList struct {
	Columns []string
	Items   []Item
}

// A Dataset is the counted best-worst judgments of one dimension, whether they
// came from a file or from the database. Judgments refer to items and
// annotators by their index here.
type Dataset struct {
	ItemList
	Dimension  string
	Annotators []string
	// Attributes is nil, or has one for each annotator.
	Attributes []Attributes
	Judgments  scoring.Judgments
	// AnchorAnswers is nil unless a survey also asked which items matter at all. It has a yes or a no for each item offered.
	AnchorAnswers []maxdiff.Anchor
	// Published is nil unless the scores extend a lexicon. It has each item's published score, or NaN.
	Published []float64
	// Halves is nil for a fixed design. For an adaptive one it gives each
	// judgment's half, 0 or 1: the halves chose their tuples independently.
	Halves []uint8
	// Timings has one for each judgment, if a reader was asked for them.
	Timings []Timing
	// Prompts is empty unless the items are systems, whose outputs for a prompt were compared.
	Prompts Prompts
}

// Prompts says which prompt each judgment is about.
type Prompts struct {
	// Of has each judgment's prompt, as an index into Names.
	Of    []int32
	Names []string
	// Categories is nil, or has one for each of Names, which may be blank.
	Categories []string
}

// A Timing says when an answer was given, in Unix milliseconds, and how long it took.
// What is unknown is 0.
type Timing struct {
	At     int64
	Millis int32
}

// A Rating is one annotator's value for one item.
type Rating struct {
	Item, Annotator int32
	Value           float64
}

// A RatingSet is the counted ratings of one dimension.
type RatingSet struct {
	ItemList
	Dimension  string
	Annotators []string
	// Attributes is nil, or has one for each annotator.
	Attributes []Attributes
	Ratings    []Rating
	// Timings has one for each rating, if a reader was asked for them.
	Timings []Timing
}
