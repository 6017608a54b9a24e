package importer

import (
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
)

// WithOutputs returns a data set whose items are rows of a list of outputs, each in its prompt's block.
// The judgments either name those items, or name systems and prompts.
func WithOutputs(d *study.Dataset, list study.ItemList) (_ *study.Dataset, err error) {
	with := *d
	if d.Prompts.Of == nil || !listsOutputs(list, d.Items) {
		if with.ItemList, err = lookUp(d.Items, list); err == nil && study.FindSystemColumn(list.Columns) >= 0 {
			with.Items = append(with.Items, unjudgedCopies(list.Items, with.Items)...)
			with.Judgments.Items = len(with.Items)
		}
		return &with, err
	}
	system, rows := study.FindSystemColumn(list.Columns), map[[2]string]int{}
	for row, item := range list.Items {
		key := [2]string{item.Block, item.Extra[system]}
		if _, taken := rows[key]; taken {
			return nil, study.Invalidf("file", "The list has two outputs of “%.80s” for the prompt “%.80s”, and the judgments do not say which was judged.", key[1], key[0])
		}
		rows[key] = row
	}
	with.Items, with.Columns, with.Judgments, with.Prompts = nil, list.Columns, scoring.Judgments{}, study.Prompts{}
	categorised := d.Prompts.Categories != nil && study.ColumnNamed(list.Columns, study.CategoryColumn) < 0
	if categorised {
		with.Columns = append(slices.Clip(list.Columns), study.CategoryColumn)
	}
	numbers := map[string]int32{}
	for i, prompt := range d.Prompts.Of {
		j := d.Judgments.At(i)
		j.Shown = slices.Clone(j.Shown)
		for at, item := range j.Shown {
			row, found := rows[[2]string{d.Prompts.Names[prompt], d.Items[item].ID}]
			if !found {
				return nil, study.Invalidf("file", "The list has no output of “%.80s” for the prompt “%.80s”. Add it, or check which column holds the prompts.", d.Items[item].ID, d.Prompts.Names[prompt])
			}
			output := list.Items[row]
			if categorised {
				output.Extra = append(slices.Clip(output.Extra), d.Prompts.Categories[prompt])
			}
			j.Shown[at] = enter(numbers, output.ID, &with.Items, output)
		}
		with.Judgments.Add(j)
	}
	return &with, nil
}

// unjudgedCopies returns the outputs that a study does not show, but its leaderboard counts: those
// that are identical to a judged one for their prompt, or to all others for it.
func unjudgedCopies(outputs, judged []study.Item) []study.Item {
	copies, inBlock, isJudged, wasShown := map[[4]string]int{}, map[string]int{}, map[string]bool{}, map[[4]string]bool{}
	for _, item := range outputs {
		copies[item.Output()]++
		inBlock[item.Block]++
	}
	for _, item := range judged {
		isJudged[item.ID], wasShown[item.Output()] = true, true
	}
	return lists.Filter(outputs, func(item study.Item) bool {
		count := copies[item.Output()]
		return item.Block != "" && !isJudged[item.ID] && count > 1 && (wasShown[item.Output()] || count == inBlock[item.Block])
	})
}

// listsOutputs reports whether a list has outputs in blocks, whose systems are the judged items.
func listsOutputs(list study.ItemList, judged []study.Item) bool {
	system := study.FindSystemColumn(list.Columns)
	return system >= 0 && slices.ContainsFunc(list.Items, func(item study.Item) bool { return item.Block != "" && item.Extra[system] == judged[0].ID })
}
