package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/scoring"
	"extrema/scoring/maxdiff"
)

// ManyRespondents is how many make data a survey's, and enough to look for segments among.
const ManyRespondents = 30

// MayBeSurvey rules out, without a look at the judgments, what IsSurvey would.
func MayBeSurvey(items, annotators int) bool {
	return items <= maxdiff.MaxCorrelated && annotators >= ManyRespondents
}

// IsSurvey reports whether data have a survey's shape: one short list, whose items each of many people met repeatedly.
func IsSurvey(d *study.Dataset) bool {
	const fewestShowings = 1.5 // Per item, on average.
	if _, blocks := numberBlocks(d.Items); !MayBeSurvey(len(d.Items), len(d.Annotators)) || blocks > 1 || d.Halves != nil || d.Prompts.Of != nil {
		return false
	}
	showings := make([]float64, len(d.Annotators))
	for i := range d.Judgments.Len() {
		j := d.Judgments.At(i)
		showings[j.Annotator] += float64(len(j.Shown)) / float64(len(d.Items))
	}
	return len(slices.DeleteFunc(showings, func(n float64) bool { return n < fewestShowings })) >= ManyRespondents
}

// A Survey is what each respondent prefers. Items and respondents are indexed as in its Model,
// which leaves out those with no answer. It may be shared, and computes what is slow only once.
type Survey struct {
	*maxdiff.Model
	Data   *study.Dataset
	Shares *maxdiff.Shares
	// Notes are sentences on what a reader should know.
	Notes []string
	// Fits says how consistent each respondent is, and Annotators what follows from that and from their agreement.
	Fits       func() []maxdiff.Fit
	Annotators func() *Annotators

	segments [maxdiff.MaxSegments + 1]func() *maxdiff.Segments
}

// FitSurvey estimates each respondent's utilities. The seed chooses where the search for segments starts.
func FitSurvey(d *study.Dataset, seed uint64) (*Survey, error) {
	// By name, with 9 before 10, so that the order of a file's rows changes nothing.
	order := lists.Range(0, int32(len(d.Annotators)))
	slices.SortStableFunc(order, func(a, b int32) int {
		return cmp.Or(len(d.Annotators[a])-len(d.Annotators[b]), strings.Compare(d.Annotators[a], d.Annotators[b]))
	})
	if err := checkSurvey(d); err != nil {
		return nil, err
	}
	answers := maxdiff.NewSurvey(judgmentsOf(d), d.AnchorAnswers, order)
	switch {
	case len(answers.Respondents) == 0:
		return nil, study.Errorf(study.Invalid, "There are no answers yet that compare two items.")
	case answers.MostSeen() > maxdiff.MaxCorrelated:
		return nil, study.Errorf(study.Invalid, "Someone saw %d items, and utilities are estimated for up to %d a respondent. Use the scores instead.",
			answers.MostSeen(), maxdiff.MaxCorrelated)
	}
	s := &Survey{Model: answers.Fit(), Data: d}
	s.Shares = s.Model.Shares()
	s.Fits = sync.OnceValue(func() []maxdiff.Fit { return s.Model.Fits(study.DefaultSeed) })
	s.Annotators = sync.OnceValue(s.checkAnnotators)
	for count := range s.segments {
		s.segments[count] = sync.OnceValue(func() *maxdiff.Segments { return answers.Segments(count, seed) })
	}
	s.Notes = s.notes()
	return s, nil
}

func checkSurvey(d *study.Dataset) error {
	const mostUtilities = 5_000_000
	switch _, blocks := numberBlocks(d.Items); {
	case slices.Equal(d.Annotators, []string{study.Unnamed}):
		return study.Errorf(study.Invalid, "The data do not say who gave each answer, so nothing can be told about respondents. Add a column that names them.")
	case blocks > 1:
		return study.Errorf(study.Invalid, "The items were compared only within blocks, so they cannot share one total. Use the scores instead.")
	case len(d.Items) > maxdiff.MaxItems:
		return study.Errorf(study.Invalid, "There are %s, and respondents’ own utilities are estimated for up to %d. Use the scores instead.",
			study.Plural(len(d.Items), "item"), maxdiff.MaxItems)
	case len(d.Items)*len(d.Annotators) > mostUtilities:
		return study.Errorf(study.Invalid, "With %d items, utilities are estimated for up to %s. Use a sample of them.",
			len(d.Items), study.Plural(mostUtilities/len(d.Items), "respondent"))
	}
	return nil
}

// Item returns one of the survey's items.
func (s *Survey) Item(item int32) *study.Item { return &s.Data.Items[s.Items[item]] }

// Name returns a respondent's name.
func (s *Survey) Name(respondent int) string { return s.Data.Annotators[s.Respondents[respondent]] }

// Segments returns so many segments, from 1 to maxdiff.MaxSegments, or for 0 as many as the answers support.
func (s *Survey) Segments(count int) *maxdiff.Segments {
	if count == 0 && len(s.Respondents) < ManyRespondents {
		count = 1
	}
	return s.segments[count]()
}

// SegmentName is what a segment is called as a group.
func SegmentName(segment int32) string { return fmt.Sprint("Segment ", segment+1) }

// BySegment groups the data set's annotators by their likeliest segment.
func (s *Survey) BySegment(count int) study.Grouping {
	by := study.Grouping{Name: "segment", Labels: make([]string, len(s.Data.Annotators)), FromAnswers: true}
	for i, segment := range s.Segments(count).Of {
		by.Labels[s.Respondents[i]] = SegmentName(segment)
	}
	return by
}

func (s *Survey) checkAnnotators() *Annotators {
	leads := make([]float64, judgmentsOf(s.Data).Annotators)
	for i, fit := range s.Fits() {
		leads[s.Respondents[i]] = fit.Lead
	}
	return rankAnnotators(s.Data.Annotators, scoring.AgreementsWithFits(judgmentsOf(s.Data), leads))
}

// UsualScreens returns the median number of screens that a respondent answered.
func (s *Survey) UsualScreens() int {
	screens := lists.Make(len(s.Respondents), s.Screens)
	slices.Sort(screens)
	return screens[len(screens)/2]
}

// Summary says in a sentence what the results rest on.
func (s *Survey) Summary() string {
	return fmt.Sprintf("Utilities of %s for %s, from a median of %s each.",
		study.Plural(len(s.Respondents), "respondent"), study.Plural(len(s.Items), "item"), study.Plural(s.UsualScreens(), "screen"))
}

func (s *Survey) notes() (notes []string) {
	unused := s.Data.Judgments.Len()
	for i := range s.Respondents {
		unused -= s.Screens(i)
	}
	if unused > 0 {
		notes = append(notes, fmt.Sprintf("Left out, for repeating an item or comparing none: %s.", study.Plural(unused, "screen")))
	}
	if n := len(s.Data.Items) - len(s.Items); n > 0 {
		notes = append(notes, study.PluralOf(n, "item has", "items have")+" no share, for want of any comparison.")
	}
	if n := s.Unlinked(); n > 1 {
		notes = append(notes, fmt.Sprintf("The items fall into %d sets that were never compared with each other, so shares compare only within a set.", n))
	}
	if n := s.Anchoring(); s.Anchored && n < len(s.Respondents) {
		notes = append(notes, fmt.Sprintf("Only %s of the %s respondents said which items matter. The threshold and the percentages rest on them alone.",
			study.Thousands(n), study.Thousands(len(s.Respondents))))
	}
	if len(s.Respondents) < ManyRespondents {
		notes = append(notes, fmt.Sprintf("With fewer than %d respondents, the intervals are rough and no segments are looked for.", ManyRespondents))
	}
	if !s.Correlated() {
		notes = append(notes, fmt.Sprintf("With more than %d items, tastes for different items are taken as unrelated, "+
			"so a respondent gets everyone’s mean for an item that they never saw.", maxdiff.MaxCorrelated))
	} else if showings := float64(s.UsualScreens()*s.ScreenSize) / float64(len(s.Items)); showings < 2 {
		notes = append(notes, fmt.Sprintf("A respondent saw each item %.1f times, where three is usual, so their own utilities lean on everyone else’s.", showings))
	}
	return notes
}

// Settling says how far the order of the shares is settled.
type Settling struct {
	// Gap is the least difference between two shares that is worth telling: a fifth of the average share.
	// Doubt is the widest that a gap between neighbours could be and still be chance.
	Gap, Doubt float64
	// More is about how many more respondents would tell apart all neighbours that are a Gap apart.
	// It is 0 if they are told apart now, and −1 if there are too few respondents to say.
	More int
}

// Settling takes the errors to fall with the root of the respondents.
func (s *Survey) Settling() Settling {
	const fewestToTell, step = 10, 10
	people, order := float64(len(s.Respondents)), s.Shares.Order()
	settling, needed := Settling{Gap: 20 / float64(len(order)), More: -1}, float64(ManyRespondents)
	if people < fewestToTell {
		return settling
	}
	for i, item := range order[1:] {
		gap, margin := s.Shares.Means[order[i]]-s.Shares.Means[item], maxdiff.Z95*s.Shares.GapError(order[i], item)
		if gap < margin {
			settling.Doubt = max(settling.Doubt, margin)
		}
		needed = max(needed, people*math.Pow(margin/max(gap, settling.Gap), 2))
	}
	settling.More = step * int(math.Ceil(max(0, needed-people)/step))
	return settling
}

// MattersTo returns the percentage who said that an item matters, of the asked who said whether it does.
func (s *Survey) MattersTo(item int32) (percent float64, asked int) {
	yes, asked := s.Matters(item)
	return 100 * float64(yes) / float64(asked), asked
}

// Threshold returns the share from which items matter to most respondents, and how many items lie beyond it. It is the
// cut in the order that agrees best with what they said, or NaN if no item is beyond. The mean of their own
// thresholds would not do: where tastes differ, it lies above items that matter to most.
func (s *Survey) Threshold() (share float64, beyond int) {
	order := s.Shares.Order()
	var lead, most float64
	for i, item := range order {
		if percent, asked := s.MattersTo(item); asked > 0 {
			lead += percent - 50
		}
		if lead > most {
			most, beyond = lead, i+1
		}
	}
	switch beyond {
	case 0:
		return math.NaN(), 0
	case len(order):
		return 0, beyond
	}
	return (s.Shares.Means[order[beyond-1]] + s.Shares.Means[order[beyond]]) / 2, beyond
}

// A Profile is the mean shares of a group of respondents.
type Profile struct {
	Name        string
	Respondents int
	// Stderrs come from the spread of the members' shares, and are NaN for a group of one.
	Shares, Stderrs []float64
}

// Profiles returns one for each group that has a respondent.
func (s *Survey) Profiles(by study.Grouping) (profiles []Profile) {
	for _, name := range by.Groups() {
		p, shares := Profile{Name: name}, make([]moments, len(s.Items))
		for i, own := range s.Shares.Own {
			if by.Labels[s.Respondents[i]] == name {
				p.Respondents++
				for item, share := range own {
					shares[item].add(share)
				}
			}
		}
		for _, m := range shares {
			p.Shares, p.Stderrs = append(p.Shares, m.mean()), append(p.Stderrs, m.sd()/math.Sqrt(m.n-1))
		}
		if p.Respondents > 0 {
			profiles = append(profiles, p)
		}
	}
	return profiles
}
