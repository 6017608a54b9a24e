// Package models holds what the work with models shares: sheets of items with
// what people and models said of them, and the step from scores to labels. Its
// sub-packages evaluate models, check their consistency and estimate scores.
//
// Nothing that collects or scores judgments may import it.
package models

import (
	"cmp"
	"math"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// An Item is a row of a Sheet. Items of one Group mean the same.
type Item struct{ ID, Text, Group string }

// Wording returns the item's text, or its id where a list has only one column
// for both.
func (it Item) Wording() string {
	return cmp.Or(it.Text, it.ID)
}

// A Column is what one model, or the people, said of each item of a Sheet.
type Column struct {
	Name string
	// Numbers is nil for a column of labels. NaN is no answer.
	Numbers []float64
	// Labels is nil for a column of numbers. "" is no answer. VADER has both.
	Labels []string
}

// Empty reports whether the column does not exist.
func (c Column) Empty() bool { return c.Numbers == nil && c.Labels == nil }

// Has reports whether there is an answer for the i-th item.
func (c Column) Has(i int) bool {
	if c.Numbers != nil {
		return !math.IsNaN(c.Numbers[i])
	}
	return c.Labels != nil && c.Labels[i] != ""
}

// pick returns the given rows, with no answer for a row of −1.
func (c Column) pick(rows []int) Column {
	return Column{Name: c.Name, Numbers: pick(c.Numbers, rows, math.NaN()), Labels: pick(c.Labels, rows, "")}
}

func pickRows(columns []Column, rows []int) []Column {
	return lists.Map(columns, func(c Column) Column { return c.pick(rows) })
}

func pick[T any](values []T, rows []int, missing T) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for k, i := range rows {
		picked[k] = missing
		if i >= 0 {
			picked[k] = values[i]
		}
	}
	return picked
}

// A Sheet is a list of items with the human scores or labels, if there are any,
// and a column per model.
type Sheet struct {
	// Name says in messages which file or study is meant.
	Name   string
	Items  []Item
	Human  Column
	Models []Column
}

// FromStudy returns a study's items and their scores, NaN where there is none.
func FromStudy(name string, list study.ItemList, scores []float64) Sheet {
	group := slices.IndexFunc(list.Columns, func(c string) bool { return tabular.Key(c) == "group" || tabular.Key(c) == "groupid" })
	items := lists.Map(list.Items, func(item study.Item) Item { return Item{item.ID, item.Text, item.Cell(group)} })
	return Sheet{Name: name, Items: items, Human: Column{Name: "human", Numbers: scores}}
}

// WithTexts leaves out a study's items that are only a picture, a sound or a video,
// whose ids would otherwise be taken for their texts.
func (s Sheet) WithTexts() (Sheet, Notes, error) {
	hasText := func(i int) bool { return s.Items[i].Text != "" }
	texts := s.Filter(hasText)
	if len(texts.Items) == 0 {
		return texts, nil, study.Errorf(study.Invalid, "the items of %s have no texts to learn from", s.Name)
	}
	var notes Notes
	notes.AddItems("Items left out because they have no text", s.Lacking(hasText))
	return texts, notes, nil
}

// Lacking returns the ids of the rows for which has is false.
func (s Sheet) Lacking(has func(row int) bool) []string { return lists.Map(s.without(has), itemID) }

// Unscored returns the items that have no human answer.
func (s Sheet) Unscored() []Item { return s.without(s.Human.Has) }

func (s Sheet) without(has func(row int) bool) []Item {
	return lists.At(s.Items, slices.DeleteFunc(lists.Range(0, len(s.Items)), has))
}

// Template returns the items as a file of predictions whose last column is to be filled in.
func (s Sheet) Template() tabular.Table {
	return tabular.NewTable([]string{"item", "text", "group", "my_model"}, len(s.Items), func(cells []tabular.Cell, i int) []tabular.Cell {
		item := s.Items[i]
		return append(cells, tabular.Text(item.ID), tabular.Text(item.Text), tabular.Text(item.Group), tabular.Cell{})
	})
}

// Filter returns the rows for which keep is true.
func (s Sheet) Filter(keep func(row int) bool) Sheet {
	rows := lists.Filter(lists.Range(0, len(s.Items)), keep)
	return Sheet{Name: s.Name, Items: lists.At(s.Items, rows), Human: s.Human.pick(rows), Models: pickRows(s.Models, rows)}
}
