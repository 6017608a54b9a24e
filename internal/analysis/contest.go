package analysis

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Contest is a data set seen as battles between systems. Its items are either the
// systems themselves, or their outputs, with a block for each prompt.
type Contest struct {
	// Column is the item list's column that names the systems. It is empty where they are the items.
	Column  string
	Systems []string
	// Prompts has no Names where the judgments name none. Each then stands for a prompt of its own.
	Prompts study.Prompts
	// Categories are those with a leaderboard of their own.
	Categories []string
	// Identical counts the ties between identical outputs, which nobody judged.
	Identical int

	data    *study.Dataset
	outputs []scoring.Output
	battles []scoring.Battle
	// boards is keyed by category, where "" stands for all prompts.
	boards map[string]func() *Leaderboard
	notes  []string
}

// HasSystems reports whether a data set compares systems on prompts.
func HasSystems(d *study.Dataset) bool {
	return d.Prompts.Of != nil || inBlocks(&d.ItemList) && SystemColumn(&d.ItemList) != ""
}

func inBlocks(list *study.ItemList) bool {
	return slices.ContainsFunc(list.Items, func(item study.Item) bool { return item.Block != "" })
}

// SystemColumn returns the column that names the system behind each item, if the list has one.
func SystemColumn(list *study.ItemList) string {
	if at := study.FindSystemColumn(list.Columns); at >= 0 {
		return list.Columns[at]
	}
	return ""
}

// NewContest finds a data set's systems and prompts. column names the systems of items in blocks, and is "system" by default.
func NewContest(d *study.Dataset, column string) (*Contest, error) {
	c := &Contest{data: d, Prompts: d.Prompts}
	system := func(item *study.Item) string { return item.ID }
	ofOutputs := inBlocks(&d.ItemList)
	switch column = cmp.Or(column, SystemColumn(&d.ItemList)); {
	case ofOutputs && column == "":
		return nil, study.Errorf(study.Invalid, "The items are compared within blocks, but no column “system” in their list says which system made each.")
	case !ofOutputs && column != "" && d.Prompts.Of == nil:
		return nil, study.Errorf(study.Invalid, "A leaderboard by “%.80s” needs the items in blocks, one for each prompt.", column)
	case column != "":
		found, err := findItemColumn(&d.ItemList, column)
		if err != nil {
			return nil, err
		}
		c.Column, system = found.name, found.cell
	}
	if err := c.numberSystems(system); err != nil {
		return nil, err
	}
	if ofOutputs {
		c.readOutputs()
	} else if c.Prompts.Of == nil {
		c.Prompts.Of = lists.Range(0, int32(d.Judgments.Len()))
		c.notes = append(c.notes, "The judgments name no prompts, so each counts as a new one. If prompts recur, the intervals are too narrow: name their column.")
	}
	c.battles = scoring.Battles(&d.Judgments, c.outputs, c.Prompts.Of)
	if ofOutputs {
		c.addIdentical()
	}
	c.prepareBoards()
	return c, nil
}

// numberSystems goes by their names, so that the order of a file's rows changes nothing.
func (c *Contest) numberSystems(system func(*study.Item) string) error {
	systemOf := lists.Map(c.data.Items, func(item study.Item) string { return system(&item) })
	names := lists.Set(systemOf)
	if names[""] {
		delete(names, "")
		c.notes = append(c.notes, "Items with a blank “"+c.Column+"” are left out.")
	}
	if len(names) > scoring.MaxSystems {
		return study.Errorf(study.Invalid, "A leaderboard has at most %d systems, and here are %s.", scoring.MaxSystems, study.Thousands(len(names)))
	}
	c.Systems = slices.Sorted(maps.Keys(names))
	c.outputs = lists.Map(systemOf, func(name string) scoring.Output { return scoring.Output{System: int16(slices.Index(c.Systems, name))} })
	return nil
}

// readOutputs takes the prompts from the items' blocks, and the lengths from their texts.
func (c *Contest) readOutputs() {
	d := c.data
	blocks, count := numberBlocks(d.Items)
	c.Prompts = study.Prompts{Of: make([]int32, d.Judgments.Len()), Names: make([]string, count), Categories: make([]string, count)}
	category := study.ColumnNamed(d.Columns, study.CategoryColumn)
	for i, item := range d.Items {
		c.Prompts.Names[blocks[i]] = item.Block
		c.Prompts.Categories[blocks[i]] = cmp.Or(c.Prompts.Categories[blocks[i]], item.Cell(category))
		if item.Text == study.BlankOutput {
			c.outputs[i].Length = 1 // The least that is not unknown.
		} else if item.Media == "" {
			c.outputs[i].Length = int32(utf8.RuneCountInString(item.Text))
		}
	}
	for i := range c.Prompts.Of {
		c.Prompts.Of[i] = blocks[d.Judgments.At(i).Shown[0]]
	}
}

func (c *Contest) prepareBoards() {
	c.boards = map[string]func() *Leaderboard{"": sync.OnceValue(func() *Leaderboard { return c.rank("", c.battles) })}
	categories := study.Grouping{Labels: c.Prompts.Categories}.Groups()
	if len(categories) > study.MaxGroups {
		c.notes = append(c.notes, "The prompts have "+study.Thousands(len(categories))+" categories, which are too many for a leaderboard each.")
		return
	}
	c.Categories = categories
	for _, category := range categories {
		c.boards[category] = sync.OnceValue(func() *Leaderboard {
			return c.rank(category, lists.Filter(c.battles, func(b scoring.Battle) bool { return c.Prompts.Categories[b.Prompt] == category }))
		})
	}
}

// FromTuples reports whether any judgment showed more than two outputs.
func (c *Contest) FromTuples() bool {
	for i := range c.data.Judgments.Len() {
		if len(c.data.Judgments.At(i).Shown) > 2 {
			return true
		}
	}
	return false
}

// Overall returns the leaderboard of all prompts.
func (c *Contest) Overall() *Leaderboard { return c.boards[""]() }

// ByCategory returns the leaderboard of each of Categories.
func (c *Contest) ByCategory() []*Leaderboard {
	return lists.Map(c.Categories, func(category string) *Leaderboard { return c.boards[category]() })
}

// Leaderboard returns that of the category that a user named, or the overall one for none.
func (c *Contest) Leaderboard(category string) (*Leaderboard, error) {
	board, known := c.boards[category]
	if !known {
		return nil, study.Invalidf("category", "The prompts have no category “%.80s”. They have: %.500s.", category, cmp.Or(strings.Join(c.Categories, ", "), "none"))
	}
	return board(), nil
}
