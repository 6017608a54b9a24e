package importer

import (
	"cmp"
	"math"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// PublishedField is the field of a file of published scores.
const PublishedField = "published"

// ReadPublished reads a lexicon: a row per item with its score, under a header or as two bare
// columns. The score's column is called "score" or dimension, or is the only one with numbers.
// Items without a score are left out.
func ReadPublished(file tabular.File, dimension string) ([]study.PublishedItem, error) {
	scoreNames := []string{"score", tabular.Key(cmp.Or(dimension, "score"))}
	sheet, err := tabular.Open(file, tabular.Options{IsHeader: func(cells []string) bool {
		return (isItemHeader(cells) || hasAny(lists.Map(cells, keyOf), scoreNames...)) && !slices.ContainsFunc(cells, tabular.IsNumber)
	}})
	if err == nil && len(sheet.Header) > 1 && slices.ContainsFunc(sheet.Header[1:], tabular.IsNumber) {
		sheet, err = tabular.Open(file, tabular.Options{NoHeader: true})
	}
	if err != nil {
		return nil, err
	}
	text, media, context := sheet.Column(textNames...), sheet.Column(mediaNames...), sheet.Column("context")
	id := sheet.Column(slices.Concat(idNames, []string{"item"})...)
	if id < 0 {
		id = max(text, 0)
	}
	score := sheet.Column(scoreNames...)
	if numeric := numericColumns(sheet, id, text); score < 0 && len(numeric) == 1 {
		score = numeric[0]
	} else if score < 0 || score == id {
		return nil, sheet.Errorf(sheet.HeaderLine, "it needs a column of items and one called “score”. The columns are %s", tabular.QuoteAll(sheet.Header))
	}
	var published []study.PublishedItem
	lines := map[string]int{}
	for row, err := range sheet.Rows() {
		if err != nil {
			return nil, err
		}
		p := study.PublishedItem{ID: row.Cell(id), Text: row.Cell(text), Media: row.Cell(media), Context: row.Cell(context)}
		if p.Media == "" {
			p.Text = cmp.Or(p.Text, p.ID)
		}
		switch p.Score, err = sheet.Number(row, score); {
		case err != nil:
			return nil, err
		case math.IsNaN(p.Score):
		case p.ID == "":
			return nil, sheet.Errorf(row.Line, "the score has no item")
		case lines[p.ID] > 0:
			return nil, sheet.Errorf(row.Line, "%s already has a score, on line %d. Keep one of the two", tabular.Quote(p.ID), lines[p.ID])
		case len(published) == maxItems:
			return nil, study.Errorf(study.TooLarge, "%s has more than the limit of %d items", sheet.Name, maxItems)
		default:
			published, lines[p.ID] = append(published, p), row.Line
		}
	}
	if len(published) == 0 {
		return nil, sheet.Errorf(0, "it has no scores")
	}
	if last := published[len(published)-1].ID; tabular.EndsInTotal(last, lists.Map(published, func(p study.PublishedItem) float64 { return p.Score })) {
		return nil, sheet.Errorf(lines[last], "the last row is the total of the others. Delete it")
	}
	return published, nil
}

func numericColumns(sheet *tabular.Sheet, except ...int) (columns []int) {
	for column := range sheet.Header {
		numbers := lists.Filter(sheet.Sample, func(row tabular.Row) bool { return tabular.IsNumber(row.Cells[column]) })
		if !slices.Contains(except, column) && 2*len(numbers) > len(sheet.Sample) {
			columns = append(columns, column)
		}
	}
	return columns
}

// AddAnchors reads a file of published scores, and returns study.WithAnchors of them.
func AddAnchors(list study.ItemList, file tabular.File, dimension string) (extended study.ItemList, anchors int, err error) {
	published, err := ReadPublished(file, dimension)
	if err != nil {
		return list, 0, study.Invalidf(PublishedField, "%v", err)
	}
	return study.WithAnchors(list, published)
}

// readPublished mixes anchors into the list, if the form has published scores.
func (u *Upload) readPublished() error {
	files := u.Files[PublishedField]
	if u.Extends = len(files) > 0; !u.Extends {
		return nil
	} else if u.Tuples != nil {
		return study.Invalidf(PublishedField, "Anchors go into tuples that are drawn here. Leave out the tuple file or the published scores.")
	}
	list, anchors, err := AddAnchors(u.List, files[0], u.text("dimension"))
	if err != nil {
		return err
	}
	fresh, scores := len(list.Items)-anchors, list.PublishedScores()
	u.Remarkf("%s will be judged among %s, from “%.80s” (%v) to “%.80s” (%v).", study.Plural(fresh, "new item"), study.Plural(anchors, "anchor"),
		list.Items[fresh].ID, scores[fresh], list.Items[len(scores)-1].ID, scores[len(scores)-1])
	if known := len(u.List.Items) - fresh; known > 0 {
		u.Remarkf("Items of the list that are already published, and keep their scores: %d.", known)
	}
	u.List = list
	return nil
}
