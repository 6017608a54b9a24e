package scoring

// A Finding says why an annotator's answers stand apart. It is empty where they do not.
type Finding string

// The findings.
const (
	// Random answers agree neither with other people's nor with each other.
	Random Finding = "random"
	// DifferentView is for someone who disagrees with the others, and does so consistently.
	DifferentView Finding = "different-view"
	// Disagrees is for someone who met too few items twice to tell which.
	Disagrees Finding = "disagrees"
)

// Thresholds, in standard deviations of random clicking.
const (
	// z95 and z99 are percentiles of the standard normal distribution.
	z95, z99 = 1.645, 2.326
	// zConsistent is the consistency that about one clicker in twenty reaches.
	zConsistent = 1.5
	// zTelling is the least that a careful person's consistency would have to come
	// to, in the same tasks, for a lack of it to mean anything.
	zTelling = 2.5
)

// fewestRepeats is the fewest pairs of an annotator's own answers that are worth testing.
const fewestRepeats = 20

// evidence holds, by annotator, what the findings rest on.
type evidence struct {
	// others compares their answers with other people's, and own with each other.
	others, own []pairTally
	// sharedDissent is nil for ratings.
	sharedDissent func(dissents []bool, own []pairTally) []float64
	// fits, if there are any, measure consistency better than own does.
	fits []float64
}

// A consistency is in standard deviations of random clicking: the annotator's
// own, and the one expected of the study's good annotators in the same tasks.
type consistency struct {
	own, expected float64
	testable      bool
}

func (c consistency) telling() bool { return c.testable && c.expected >= zTelling }

// erratic sets a clicker apart even where good annotators agree little with each other, as
// opposite camps do: their consistency is nearer to chance than to a good annotator's.
func (c consistency) erratic() bool { return c.telling() && c.own < min(zConsistent, c.expected/2) }

// showsAView reports whether a dissenter is consistent enough. The more a careful person would
// show, the more it asks. Agreement with other dissenters settles what their repeats leave in doubt.
func (c consistency) showsAView(enough, sharedDissent float64) bool {
	if !c.testable {
		enough = z99
	}
	return c.own > max(enough, c.expected/3) || sharedDissent > z99 && (c.testable || c.own > 0)
}

func (e evidence) agreements(weights []float64) []Agreement {
	goodAgreement, goodConsistency := goodShare(e.others), goodShare(e.own)
	agreements, consistencies := make([]Agreement, len(weights)), make([]consistency, len(weights))
	dissents := make([]bool, len(weights))
	for i, v := range e.others {
		own, margin := e.own[i], z99*v.chanceSD()
		consistencies[i] = consistency{own.leadOver(0.5), own.leadOver(0.5) - own.leadOver(goodConsistency), own.pairs >= fewestRepeats}
		if e.fits != nil {
			consistencies[i].own = e.fits[i]
		}
		dissents[i] = v.share() < 0.5+margin
		agreements[i] = Agreement{Judgments: v.judgments, Share: v.share(), Chance: min(1, 0.5+margin), Weight: weights[i]}
	}
	shared := make([]float64, len(weights))
	if e.sharedDissent != nil {
		shared = e.sharedDissent(dissents, e.own)
	}
	enough := enoughConsistency(consistencies, dissents)
	for i, c := range consistencies {
		standsApart := e.others[i].share() < goodAgreement-z99*e.others[i].chanceSD() || c.erratic()
		switch a := &agreements[i]; {
		case !dissents[i] || !standsApart:
		case c.showsAView(enough, shared[i]):
			a.Finding = DifferentView
		case c.telling():
			a.Finding, a.Flagged = Random, true
		default:
			a.Finding, a.Flagged = Disagrees, true
		}
	}
	return agreements
}

// enoughConsistency returns the consistency that shows a different view. A middling one is
// more likely luck than care, unless a fair part of the dissenters are plainly careful.
func enoughConsistency(consistencies []consistency, dissents []bool) float64 {
	var dissenters, careful int
	for i, c := range consistencies {
		if dissents[i] {
			dissenters++
			if c.own > z99 {
				careful++
			}
		}
	}
	if 4*careful >= dissenters {
		return zConsistent
	}
	return z99
}
