package models

import (
	"cmp"
	"slices"

	"extrema/internal/models/words"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Unjoined lists the items that are in only one of two joined sheets.
type Unjoined struct {
	// Unpredicted items have no row among the predictions; Unknown ones have
	// nothing else.
	Unpredicted, Unknown []string
}

// Empty reports whether every item joins.
func (u Unjoined) Empty() bool { return len(u.Unpredicted)+len(u.Unknown) == 0 }

// Table returns item,missing_from.
func (u Unjoined) Table() tabular.Table {
	return tabular.Generate([]string{"item", "missing_from"}, func(add func(...tabular.Cell)) {
		for _, id := range u.Unpredicted {
			add(tabular.Text(id), tabular.Text("predictions"))
		}
		for _, id := range u.Unknown {
			add(tabular.Text(id), tabular.Text("gold"))
		}
	})
}

// Named returns Table as one of a result's.
func (u Unjoined) Named() NamedTable {
	return NamedTable{Name: "unjoined", Title: "Items that do not join", Table: u.Table(), Empty: u.Empty()}
}

// Join returns gold's items and human column with the models of predictions, and
// with their groups if they have any. Rows join by joinKey.
func Join(gold, predictions Sheet, notes *Notes) (Sheet, Unjoined, error) {
	key, err := joinKey(gold, predictions, notes)
	if err != nil {
		return Sheet{}, Unjoined{}, err
	}
	goldRows, err := gold.rowsBy(key)
	if err != nil {
		return Sheet{}, Unjoined{}, err
	}
	predictedRows, err := predictions.rowsBy(key)
	if err != nil {
		return Sheet{}, Unjoined{}, err
	}

	var unjoined Unjoined
	joined := Sheet{Name: gold.Name, Items: slices.Clone(gold.Items), Human: gold.Human}
	rows := make([]int, len(gold.Items))
	grouped := slices.ContainsFunc(predictions.Items, func(item Item) bool { return item.Group != "" })
	for i, item := range gold.Items {
		if grouped {
			joined.Items[i].Group = ""
		}
		row, found := predictedRows[key(item)]
		if !found {
			rows[i] = -1
			unjoined.Unpredicted = append(unjoined.Unpredicted, item.ID)
			continue
		}
		rows[i] = row
		joined.Items[i].Text = cmp.Or(item.Text, predictions.Items[row].Text)
		joined.Items[i].Group = cmp.Or(predictions.Items[row].Group, joined.Items[i].Group)
	}
	unjoined.Unknown = predictions.Lacking(func(i int) bool {
		_, found := goldRows[key(predictions.Items[i])]
		return found
	})
	joined.Models = pickRows(predictions.Models, rows)
	notes.AddItems("Items left out because the predictions have no row for them", unjoined.Unpredicted)
	notes.AddItems("Predictions left out because their item is not among the scored items", unjoined.Unknown)
	return joined, unjoined, nil
}

func itemID(item Item) string { return item.ID }

func itemLetters(item Item) string { return cmp.Or(words.Letters(item.Text), item.Wording()) }

// matches counts the rows of predictions whose key is among gold's.
func matches(gold, predictions Sheet, key func(Item) string) int {
	known := lists.Set(lists.Map(gold.Items, key))
	return lists.Count(predictions.Items, func(item Item) bool { return known[key(item)] })
}

// joinKey chooses the id, unless no id matches or the texts show that the ids mean other items.
func joinKey(gold, predictions Sheet, notes *Notes) (func(Item) string, error) {
	textOf := make(map[string]string, len(gold.Items))
	for _, item := range gold.Items {
		textOf[item.ID] = item.Text
	}
	var byID int
	var reworded []string
	for _, item := range predictions.Items {
		if text, found := textOf[item.ID]; found && words.Alike(text, item.Text) {
			byID++
		} else if found {
			reworded = append(reworded, item.ID)
		}
	}
	textKey, byText := Item.Wording, matches(gold, predictions, Item.Wording)
	if byLetters := matches(gold, predictions, itemLetters); byLetters > max(byText, byID) { // As after a model's tokeniser.
		textKey, byText = itemLetters, byLetters
	}
	switch {
	case byText > byID && (byID == 0 || reworded != nil):
		notes.AddItems("Rows are joined on their texts, because some ids stand for other items in "+predictions.Name, reworded)
		return textKey, nil
	case len(reworded) > byID:
		return nil, study.Errorf(study.Invalid, "%s and %s share ids but not their texts (%s), so they seem to list other items. "+
			`If the items are the same, as in a translation, delete the column "text"`, predictions.Name, gold.Name, tabular.QuoteAll(reworded))
	case byID == 0:
		return nil, study.Errorf(study.Invalid, "no item of %s (%s) is in %s (%s)",
			predictions.Name, tabular.QuoteAll(lists.Map(predictions.Items, itemID)), gold.Name, tabular.QuoteAll(lists.Map(gold.Items, itemID)))
	}
	notes.AddItems("Items that join by id, though their text differs in "+predictions.Name, reworded)
	return itemID, nil
}

func (s Sheet) rowsBy(key func(Item) string) (map[string]int, error) {
	rows := make(map[string]int, len(s.Items))
	for i, name := range lists.Map(s.Items, key) {
		if _, twice := rows[name]; twice {
			return nil, study.Errorf(study.Invalid, "%s has the item %.60q twice, so its rows cannot be joined: keep one row per item", s.Name, name)
		}
		rows[name] = i
	}
	return rows, nil
}
