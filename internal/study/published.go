package study

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"extrema/internal/study/lists"
)

// PublishedColumn is the item list's column in which an anchor has its published score.
const PublishedColumn = "published_score"

// A PublishedItem is an item of an earlier lexicon, whose score stays as it is.
type PublishedItem struct {
	Item
	Score float64
}

// A study has an anchor for every four new items, within these bounds.
const fewestAnchors, usualAnchors, mostAnchors = 10, 30, 300

// WithAnchors returns those of a list's items that are not published yet, and after them some
// published ones, at even steps through their ranking from the lowest to the highest.
func WithAnchors(list ItemList, published []PublishedItem) (extended ItemList, anchors int, err error) {
	if slices.Contains(list.Columns, PublishedColumn) {
		return list, 0, Invalidf("items", "The list has a column “%s”, which is kept for the anchors. Rename it.", PublishedColumn)
	}
	fresh, published, err := unpublished(list.Items, published)
	if err != nil {
		return list, 0, err
	}
	// Where the new items show a text or a file for their id, an anchor's only name may be a bare id.
	if !slices.ContainsFunc(fresh, func(item Item) bool { return !item.hasOwnID() }) {
		published = slices.DeleteFunc(published, func(p PublishedItem) bool { return !p.hasOwnID() })
	}
	slices.SortStableFunc(published, func(a, b PublishedItem) int { return cmp.Compare(a.Score, b.Score) })
	if len(published) < fewestAnchors || published[0].Score == published[len(published)-1].Score {
		return list, 0, Invalidf("published", "Anchors need at least %d published items whose scores differ, each with the text that annotators see. "+
			"If the new items have ids and texts, the published ones need both too.", fewestAnchors)
	}
	extended.Columns = append(slices.Clone(list.Columns), PublishedColumn)
	for _, item := range fresh {
		item.Extra = slices.Concat(item.Extra, make([]string, len(extended.Columns)-len(item.Extra)))
		extended.Items = append(extended.Items, item)
	}
	anchors = min(max(len(fresh)/4, usualAnchors), mostAnchors, len(published))
	for i := range anchors {
		p := published[i*(len(published)-1)/(anchors-1)]
		p.Extra = append(make([]string, len(list.Columns)), strconv.FormatFloat(p.Score, 'f', -1, 64))
		extended.Items = append(extended.Items, p.Item)
	}
	return extended, anchors, nil
}

// unpublished returns the items that are new, and the published ones with any text that only the list has.
func unpublished(items []Item, published []PublishedItem) (fresh []Item, completed []PublishedItem, err error) {
	completed = slices.Clone(published)
	byID, shown := map[string]*PublishedItem{}, map[[4]string]bool{}
	for i := range completed {
		byID[completed[i].ID], shown[completed[i].Output()] = &completed[i], true
	}
	for _, item := range items {
		switch old := byID[item.ID]; {
		case item.Block != "":
			return nil, nil, Invalidf("items", "A lexicon has one scale, so its new items cannot be in blocks. Remove the column “block”.")
		case shown[item.Output()]:
		case old == nil:
			fresh = append(fresh, item)
		case !old.hasOwnID():
			old.Item = item
		case item.hasOwnID() && (item.Text != old.Text || item.Media != old.Media):
			return nil, nil, Invalidf("items", "The id “%.80s” is that of a published item with another text or file. Give the new one an id of its own.", item.ID)
		}
	}
	if len(fresh) == 0 {
		return nil, nil, Invalidf("items", "All these items already have a published score.")
	}
	return fresh, completed, nil
}

// PublishedScores returns the score in each item's PublishedColumn, or NaN.
func (list ItemList) PublishedScores() []float64 {
	at := slices.Index(list.Columns, PublishedColumn)
	return lists.Map(list.Items, func(item Item) float64 {
		if score, err := strconv.ParseFloat(item.Cell(at), 64); err == nil && !math.IsInf(score, 0) {
			return score
		}
		return math.NaN()
	})
}

// Anchors returns the active items that have a published score.
func (l *Ledger) Anchors() (anchors []PublishedItem) {
	list := l.ActiveItems()
	for i, score := range list.PublishedScores() {
		if l.Study.Design.Extends && !math.IsNaN(score) {
			anchors = append(anchors, PublishedItem{list.Items[i], score})
		}
	}
	return anchors
}

// Extend puts the data set's scores on the scale of published ones. Published items that
// it lacks are added, so that its scores are the whole lexicon.
func (d *Dataset) Extend(published []PublishedItem) {
	numbers := (&Ledger{Items: d.Items}).numbersByID()
	d.Published = slices.Repeat([]float64{math.NaN()}, len(d.Items))
	for _, p := range published {
		if number, judged := numbers[p.ID]; judged {
			d.Published[number] = p.Score
		} else {
			d.Items, d.Published = append(d.Items, p.Item), append(d.Published, p.Score)
		}
	}
}

func (s *Study) checkExtension() error {
	switch {
	case !s.Design.Extends:
		return nil
	case !slices.Contains([]Variant{FixedBestWorst, AdaptiveBestWorst}, s.Variant()):
		return Invalidf("published", "Only a best-worst study with a fixed or adaptive design can extend published scores.")
	case len(s.Dimensions) > 1:
		return Invalidf("dimensions", "The published scores answer one question. Make a study for each of the others.")
	}
	return nil
}
