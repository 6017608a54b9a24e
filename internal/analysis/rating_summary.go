package analysis

import (
	"cmp"
	"math"
	"slices"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

// The settings of Chinese EmoBank: its cleanup's limit in SDs, and the SD above
// which it suggests leaving an item out.
const (
	UsualTrim  = 1.5
	UsualMaxSD = 2.0
)

// OfferedTrim returns a study's trim or, while its cleanup is off, the usual one.
func OfferedTrim(settings *study.Settings) float64 { return cmp.Or(settings.Trim, UsualTrim) }

// MaxSDFor returns UsualMaxSD, which is for nine points, in proportion to another scale.
func MaxSDFor(lowest, highest float64) float64 { return UsualMaxSD * (highest - lowest) / 8 }

// slack keeps rounding from deciding on a value that lies exactly on a limit.
const slack = 1e-9

// A RatingRow is one item's result on one dimension.
type RatingRow struct {
	// Item is an index into the set's Items.
	Item int
	// Mean and the population SD are of the N ratings that are not among the
	// Outliers, and NaN if there are none.
	Mean, SD    float64
	N, Outliers int
	// Stderr is that of the mean, and Freedom its degrees of freedom.
	Stderr  float64
	Freedom int
}

// A RatingSummary is every item's result on one dimension.
type RatingSummary struct {
	Set *study.RatingSet
	// Rows is in the order of the set's Items.
	Rows []RatingRow
	// Outlier marks, in the order of the set's Ratings, those that were left out.
	Outlier []bool
}

// SummarizeRatings gives each item's mean and SD. A trim above zero first marks, in one
// pass, the ratings more than that many SDs from their item's mean.
func SummarizeRatings(set *study.RatingSet, trim float64) *RatingSummary {
	s := &RatingSummary{Set: set, Rows: make([]RatingRow, len(set.Items)), Outlier: make([]bool, len(set.Ratings))}
	items := make([]moments, len(set.Items))
	measure(items, set.Ratings, 0, nil)
	untrimmed := slices.Clone(items)
	stderrs, freedoms := standardErrors(set)
	if trim > 0 {
		measure(items, set.Ratings, trim, s.Outlier)
	}
	for i, m := range items {
		// A trimmed mean is noisier than the plain one, by about as much as the trim moves it.
		stderr := math.Hypot(stderrs[i], m.mean()-untrimmed[i].mean())
		s.Rows[i] = RatingRow{Item: i, Mean: m.mean(), SD: m.sd(), N: int(m.n), Stderr: stderr, Freedom: freedoms[i]}
	}
	for k, r := range set.Ratings {
		if s.Outlier[k] {
			s.Rows[r.Item].Outliers++
		}
	}
	return s
}

// CheckTrim refuses a limit under one SD, which could leave an item no rating.
func CheckTrim(trim float64) error {
	if trim != 0 && !(trim >= 1) {
		return study.Errorf(study.Invalid, "the trim must be at least 1 SD, or 0 for none, not %v", trim)
	}
	return nil
}

// Notes are sentences on what a reader of the standard errors should know.
func (s *RatingSummary) Notes() []string { return ratersOf(s.Set).errorNotes() }

// Means returns each item's mean.
func (s *RatingSummary) Means() []float64 {
	return lists.Map(s.Rows, func(r RatingRow) float64 { return r.Mean })
}

// Stderrs returns the standard error of each item's mean.
func (s *RatingSummary) Stderrs() []float64 {
	return lists.Map(s.Rows, func(r RatingRow) float64 { return r.Stderr })
}

// Ranking ranks all the items together by their means. Tied items keep the list's order.
func (s *RatingSummary) Ranking() Ranking {
	return rank(s.Means(), make([]int32, len(s.Rows)), cmp.Compare)
}

// Spread returns the mean SD of the items with two ratings or more, and the number of outliers.
func (s *RatingSummary) Spread() (meanSD float64, outliers int) {
	var sds moments
	for _, row := range s.Rows {
		if outliers += row.Outliers; row.N > 1 {
			sds.add(row.SD)
		}
	}
	return sds.mean(), outliers
}

// Disputed returns the rows whose SD is above maxSD, the widest first.
func (s *RatingSummary) Disputed(maxSD float64) []RatingRow {
	rows := slices.DeleteFunc(slices.Clone(s.Rows), func(r RatingRow) bool { return !r.exceeds(maxSD) })
	slices.SortStableFunc(rows, func(a, b RatingRow) int { return cmp.Compare(b.SD, a.SD) })
	return rows
}

func (r RatingRow) exceeds(maxSD float64) bool { return r.SD > maxSD+slack }
