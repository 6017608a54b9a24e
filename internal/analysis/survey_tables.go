package analysis

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
	"extrema/scoring/maxdiff"
)

// SurveyTables names the tables of a Survey, the default first.
var SurveyTables = []string{"utilities", "shares", "people", "segments", "profiles", "turf", "choice"}

// SurveyOptions choose among a survey's results. The zero value gives the defaults.
type SurveyOptions struct {
	// Segments is their number, or 0 to choose it by BIC.
	Segments int
	// Top is how many of a respondent's favourites reach them.
	Top int
	// Offer has the ids of the items to choose among.
	Offer []string
	// By, if it has a name, takes the segments' place in the profiles.
	By study.Grouping
}

// Check refuses options that are out of range, or name an item that the survey lacks.
func (opts SurveyOptions) Check(s *Survey) error {
	for _, id := range opts.Offer {
		if !slices.ContainsFunc(s.Items, func(item int32) bool { return s.Data.Items[item].ID == id }) {
			return study.Invalidf("offer", "There is no item “%.80s” with a share. Give each item’s id, one at a time.", id)
		}
	}
	switch {
	case opts.Segments < 0 || opts.Segments > maxdiff.MaxSegments:
		return study.Invalidf("segments", "Ask for 1 to %d segments, or leave it to the data.", maxdiff.MaxSegments)
	case opts.Top < 0 || opts.Top >= len(s.Items):
		return study.Invalidf("top", "Count from 1 to %d of a respondent’s favourites.", len(s.Items)-1)
	}
	return nil
}

// Top returns how many favourites reach a respondent: by default three, or fewer of a list under twelve.
func (s *Survey) Top(opts SurveyOptions) int { return cmp.Or(opts.Top, min(max(len(s.Items)/4, 1), 3)) }

// BestSets returns the set of each size, up to ten, that reaches most respondents through their top few items.
func (s *Survey) BestSets(top int) []maxdiff.Set { return s.Reach(top).BestSets(s.Shares.Order(), 10) }

// Percent returns a number of respondents as a percentage of all.
func (s *Survey) Percent(people int) float64 {
	return 100 * float64(people) / float64(len(s.Respondents))
}

// An Offer is what respondents would choose if only some items could be had.
type Offer struct {
	// Items index the survey's, and the rest is in their order.
	Items []int32
	*maxdiff.Shares
	// Favourite is the percentage of respondents who like each best of these.
	Favourite []float64
}

// Offer returns nil unless the options offer two items or more.
func (s *Survey) Offer(opts SurveyOptions) *Offer {
	o := &Offer{Items: lists.Filter(lists.Range(0, int32(len(s.Items))), func(item int32) bool { return slices.Contains(opts.Offer, s.Item(item).ID) })}
	if len(o.Items) < 2 {
		return nil
	}
	o.Shares, o.Favourite = s.SharesAmong(o.Items), make([]float64, len(o.Items))
	for _, own := range o.Own {
		o.Favourite[floats.MaxIdx(own)] += s.Percent(1)
	}
	return o
}

// Table returns the one of SurveyTables that a user named.
func (s *Survey) Table(name string, opts SurveyOptions) (tabular.Table, error) {
	if err := opts.Check(s); err != nil {
		return tabular.Table{}, err
	}
	switch name {
	case "", "utilities":
		return s.utilityTable(), nil
	case "shares":
		return s.shareTable(), nil
	case "people":
		return s.peopleTable(s.Segments(opts.Segments)), nil
	case "segments":
		segments := s.Segments(opts.Segments)
		return tabular.NewTable([]string{"annotator", "segment", "probability"}, len(s.Respondents), func(cells []tabular.Cell, i int) []tabular.Cell {
			return appendSegment(append(cells, tabular.Text(s.Name(i))), segments, i)
		}), nil
	case "profiles":
		if opts.By.Name == "" {
			opts.By = s.BySegment(opts.Segments)
		}
		return s.profileTable(s.Profiles(opts.By)), nil
	case "turf":
		return s.reachTable(s.BestSets(s.Top(opts))), nil
	case "choice":
		if offer := s.Offer(opts); offer != nil {
			return s.offerTable(offer), nil
		}
		return tabular.Table{}, study.Invalidf("offer", "Offer two items or more to choose among.")
	}
	return tabular.Table{}, study.Invalidf("show", "There is no table “%.80s”. Choose one of %s.", name, strings.Join(SurveyTables, ", "))
}

func (s *Survey) utilityTable() tabular.Table {
	return tabular.NewTable([]string{"annotator", "item", "utility", "share"}, len(s.Respondents)*len(s.Items), func(cells []tabular.Cell, row int) []tabular.Cell {
		i, item := row/len(s.Items), row%len(s.Items)
		return append(cells, tabular.Text(s.Name(i)), tabular.Text(s.Item(int32(item)).ID), tabular.Number(s.Utilities[i][item]), tabular.Number(s.Shares.Own[i][item]))
	})
}

// MeanUtility averages an item's utility over the respondents.
func (s *Survey) MeanUtility(item int32) (mean float64) {
	for _, own := range s.Utilities {
		mean += own[item] / float64(len(s.Utilities))
	}
	return mean
}

// Interval returns the 95% interval of a share.
func Interval(share, stderr float64) (low, high float64) {
	return math.Max(0, share-maxdiff.Z95*stderr), math.Min(100, share+maxdiff.Z95*stderr)
}

func (s *Survey) shareTable() tabular.Table {
	columns, order := []string{"item", "share", "stderr", "low", "high", "utility"}, s.Shares.Order()
	threshold, _ := s.Threshold()
	if s.Anchored {
		columns = append(columns, "threshold", "matters_to", "asked")
	}
	columns, describe := withItemColumns(columns, &s.Data.ItemList)
	return tabular.NewTable(columns, len(order), func(cells []tabular.Cell, i int) []tabular.Cell {
		item := order[i]
		share, stderr := s.Shares.Means[item], s.Shares.Errors[item]
		low, high := Interval(share, stderr)
		cells = tabular.AppendNumbers(append(cells, tabular.Text(s.Item(item).ID)), share, stderr, low, high, s.MeanUtility(item))
		if s.Anchored {
			percent, asked := s.MattersTo(item)
			cells = append(tabular.AppendNumbers(cells, threshold, percent), tabular.Int(asked))
		}
		return describe(cells, s.Item(item))
	})
}

// peopleTable has all that is known of a respondent in one row.
func (s *Survey) peopleTable(segments *maxdiff.Segments) tabular.Table {
	columns, findings := []string{"annotator", "screens", "fit", "finding", "segment", "probability"}, map[int32]string{}
	for _, row := range s.Annotators().Rows {
		findings[int32(row.Annotator)] = string(row.Finding)
	}
	if s.Anchored {
		columns = append(columns, "threshold")
	}
	for _, prefix := range []string{"share_", "utility_"} {
		for item := range int32(len(s.Items)) {
			columns = append(columns, prefix+s.Item(item).ID)
		}
	}
	columns, attributes := study.WithAttributeColumns(columns, s.Data.Attributes)
	return tabular.NewTable(columns, len(s.Respondents), func(cells []tabular.Cell, i int) []tabular.Cell {
		cells = append(cells, tabular.Text(s.Name(i)), tabular.Int(s.Screens(i)), tabular.Number(s.Fits()[i].RootLikelihood), tabular.Text(findings[s.Respondents[i]]))
		cells = appendSegment(cells, segments, i)
		if s.Anchored {
			cells = tabular.AppendNumbers(cells, s.Thresholds[i])
		}
		cells = tabular.AppendNumbers(tabular.AppendNumbers(cells, s.Shares.Own[i]...), s.Utilities[i]...)
		for _, name := range attributes {
			cells = append(cells, tabular.Text(s.Data.Attributes[s.Respondents[i]][name]))
		}
		return cells
	})
}

func (s *Survey) profileTable(profiles []Profile) tabular.Table {
	return tabular.Generate([]string{"group", "respondents", "item", "share", "stderr"}, func(add func(...tabular.Cell)) {
		for _, p := range profiles {
			for _, item := range s.Shares.Order() {
				add(tabular.Text(p.Name), tabular.Int(p.Respondents), tabular.Text(s.Item(item).ID), tabular.Number(p.Shares[item]), tabular.Number(p.Stderrs[item]))
			}
		}
	})
}

func (s *Survey) reachTable(sets []maxdiff.Set) tabular.Table {
	return tabular.Generate([]string{"size", "items", "reach", "exact"}, func(add func(...tabular.Cell)) {
		for _, set := range sets {
			ids := lists.Map(set.Items, func(item int32) string { return s.Item(item).ID })
			add(tabular.Int(len(ids)), tabular.Text(strings.Join(ids, "; ")), tabular.Number(s.Percent(set.Reached)), tabular.Bool(set.Exact))
		}
	})
}

func (s *Survey) offerTable(o *Offer) tabular.Table {
	return tabular.Generate([]string{"item", "share", "stderr", "favourite_of"}, func(add func(...tabular.Cell)) {
		for _, i := range o.Order() {
			add(tabular.Text(s.Item(o.Items[i]).ID), tabular.Number(o.Means[i]), tabular.Number(o.Errors[i]), tabular.Number(o.Favourite[i]))
		}
	})
}

func appendSegment(cells []tabular.Cell, segments *maxdiff.Segments, respondent int) []tabular.Cell {
	segment := segments.Of[respondent]
	return append(cells, tabular.Int(int(segment)+1), tabular.Number(segments.Probabilities[respondent][segment]))
}
