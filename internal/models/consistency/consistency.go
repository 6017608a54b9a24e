// Package consistency measures whether tools give the same label to texts that
// mean the same, and to the same text as each other (Kouadri et al. 2021).
package consistency

import (
	"context"
	"math"
	"slices"

	"extrema/internal/models"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// Options say what is measured, and how scores become labels.
type Options struct {
	// Human cuts the human scores, and Tools those of any tool that gives numbers.
	Human, Tools models.Thresholds
	// VADER adds the built-in VADER as a tool.
	VADER bool
	// Filter, if set, drops far paraphrases first.
	Filter *Filter
}

// A Tool holds the figures of one tool, or of the human labels. A figure that
// the data cannot give is NaN.
type Tool struct {
	Name string
	// Labels has one label per item of the Result, or "" for none.
	Labels []string
	// Intra is the share of a text's paraphrases that get another label, and
	// Inter the share of the other tools that give the text another label.
	Intra, Inter float64
	// IntraTypes and InterTypes count those disagreements. The row is this
	// tool's label for the text; the column is the paraphrase's, or the other tool's.
	IntraTypes, InterTypes models.Matrix
	// Accuracy is against the human labels, before any vote.
	Accuracy float64
	// The votes are among the tool's labels for the group, among all tools'
	// labels for the text, and among all tools' labels for the group.
	WithinGroups, AcrossTools, Both Vote
	// Conflicts lists the groups to which the tool gives more than one label.
	Conflicts []Group
}

// A Group is a set of texts that mean the same, as rows of Result.Items.
type Group struct {
	Name string
	Rows []int
}

// A Result holds the figures of every tool.
type Result struct {
	Items []models.Item
	Tools []Tool
	// Human is nil without human labels. It has no accuracy and takes no part in
	// votes; its Inter is against all the tools.
	Human *Tool
	// Filtered is nil without a filter.
	Filtered *Filtered
	Notes    models.Notes
}

// Measure compares the sheet's models within its groups and with each other.
func Measure(ctx context.Context, sheet models.Sheet, opts Options) (_ *Result, err error) {
	r := &Result{}
	if opts.Filter != nil {
		if r.Filtered, err = opts.Filter.Apply(ctx, sheet); err != nil {
			return nil, err
		}
		sheet, r.Notes = r.Filtered.Sheet, slices.Clone(r.Filtered.Notes)
	}
	if opts.VADER {
		if sheet, err = sheet.WithVADER(ctx); err != nil {
			return nil, err
		}
	}
	r.Items = sheet.Items
	if err := r.readLabels(sheet, opts); err != nil {
		return nil, err
	}
	groups := groupsOf(sheet.Items)
	if len(groups) == len(sheet.Items) {
		if len(r.Tools) < 2 && r.Filtered != nil && len(r.Filtered.Paraphrases) > 0 {
			return nil, study.Errorf(study.Invalid, "the filter drops every paraphrase: none has a distance below %.3g", r.Filtered.Threshold)
		} else if len(r.Tools) < 2 {
			return nil, study.Errorf(study.Invalid, "no two items of %s share a \"group\", so there is nothing to compare", sheet.Name)
		}
		r.Notes.Addf("No two items share a \"group\", so there is no intra-tool figure")
	}

	columns := lists.Map(r.Tools, func(tool Tool) []string { return tool.Labels })
	var gold []string
	if r.Human != nil {
		gold = r.Human.Labels
	}
	labels := models.Distinct(append(slices.Clip(columns), gold)...)
	if len(labels) > 2*models.MaxLabels {
		return nil, study.Errorf(study.Invalid, "the columns of %s hold %d different labels between them, and the limit is %d", sheet.Name, len(labels), 2*models.MaxLabels)
	}
	singles := groupsOf(make([]models.Item, len(sheet.Items)))
	var againstPeople [][]string
	for i := range r.Tools {
		tool := &r.Tools[i]
		others, gold := r.comparableTools(tool, opts.Tools), gold
		if opts.Human.NamesDiffer(gold, tool.Labels) {
			r.Notes.Addf("%q (%s) has other labels than the people (%s), so it has no accuracy. Rename its labels, or set theirs with %s and %s", tool.Name,
				tabular.QuoteAll(models.Distinct(tool.Labels)), tabular.QuoteAll(models.Distinct(gold)), study.Field("thresholds"), study.Field("labels"))
			gold = nil
		} else {
			againstPeople = append(againstPeople, tool.Labels)
		}
		tool.measure(labels, groups, others)
		tool.Accuracy = accuracy(tool.Labels, gold)
		voters := slices.Concat(others, columns[i:i+1])
		tool.WithinGroups = vote(tool.Labels, winners(labels, groups, columns[i:i+1]), gold)
		tool.AcrossTools, tool.Both = vote(tool.Labels, winners(labels, singles, voters), gold), vote(tool.Labels, winners(labels, groups, voters), gold)
	}
	if r.Human != nil {
		r.Human.measure(labels, groups, againstPeople)
	}
	return r, nil
}

// comparableTools returns the labels of the other tools that name the classes as this one does.
func (r *Result) comparableTools(tool *Tool, cuts models.Thresholds) (others [][]string) {
	var apart []string
	for _, other := range r.Tools {
		if other.Name == tool.Name {
			continue
		} else if cuts.NamesDiffer(tool.Labels, other.Labels) && cuts.NamesDiffer(other.Labels, tool.Labels) {
			apart = append(apart, other.Name)
		} else {
			others = append(others, other.Labels)
		}
	}
	r.Notes.AddItems("Tools that are not compared with "+tool.Name+" because they use other labels", apart)
	return others
}

func (r *Result) readLabels(sheet models.Sheet, opts Options) error {
	if !sheet.Human.Empty() {
		labels, err := sheet.Human.AsLabels(opts.Human, "thresholds", &r.Notes)
		if err != nil {
			return err
		}
		none := Vote{Accuracy: math.NaN()}
		r.Human = &Tool{Name: sheet.Human.Name, Labels: labels, Accuracy: math.NaN(), WithinGroups: none, AcrossTools: none, Both: none}
	}
	for _, column := range sheet.Models {
		labels, err := column.AsLabels(opts.Tools, "model-thresholds", &r.Notes)
		if err != nil {
			return err
		}
		blank := sheet.Lacking(func(i int) bool { return labels[i] != "" })
		r.Notes.AddItems("Items left out of the figures of "+column.Name+" because it gives them no label", blank)
		r.Tools = append(r.Tools, Tool{Name: column.Name, Labels: labels})
	}
	if r.Human == nil && len(r.Tools) == 0 {
		return study.Errorf(study.Invalid, "%s has no column of labels", sheet.Name)
	}
	return nil
}

// groupsOf returns the groups in order of first appearance. An item without a
// group is alone in its own.
func groupsOf(items []models.Item) []Group {
	var groups []Group
	places := map[string]int{}
	for i, item := range items {
		at, seen := places[item.Group]
		if !seen || item.Group == "" {
			at, places[item.Group] = len(groups), len(groups)
			groups = append(groups, Group{Name: item.Group})
		}
		groups[at].Rows = append(groups[at].Rows, i)
	}
	return groups
}
