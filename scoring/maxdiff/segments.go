package maxdiff

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"extrema/scoring"
)

// MaxSegments is the most segments that are fitted.
const MaxSegments = 8

// Segments are latent classes of respondents, the largest first. All in a class have the same utilities.
type Segments struct {
	// Utilities holds each segment's, which sum to zero.
	Utilities [][]float64
	// Of gives each respondent's likeliest segment, and Probabilities how likely each is.
	Of            []int32
	Probabilities [][]float64
}

// Segments fits so many classes, from several starts. For a count of 0 it adds classes for as long as BIC falls.
//
// People of one class still differ, and plain BIC would go on splitting them. So the likelihoods that
// it compares are divided by the dispersion within the classes, as in a quasi-likelihood.
func (s *Survey) Segments(count int, seed uint64) *Segments {
	people, items := len(s.people), len(s.Items)
	best := newMixture(s.people, matrix(1, items))
	best.improve(mostRounds)
	for classes := 2; classes <= min(cmp.Or(count, MaxSegments), people); classes++ {
		next := s.addClass(best.utilities, seed)
		// A class costs its size, and a utility for each item but one.
		gain := next.expect(next.dispersion) - best.expect(next.dispersion)
		if count == 0 && 2*gain <= float64(items)*math.Log(float64(people)) {
			break
		}
		best = next
	}
	best.expect(best.dispersion)
	return best.segments()
}

const mostRounds = 100

// addClass tries starts on a sample of the people, and follows the best one to its end. A start places
// classes at random respondents' own counts: either all classes, or one beside those found so far.
func (s *Survey) addClass(found [][]float64, seed uint64) *mixture {
	const starts, trialRounds, sample = 8, 8, 600
	some, trials := spread(s.people, sample), make([]*mixture, starts)
	likelihoods := make([]float64, starts)
	scoring.ParallelEach(starts, func(start int) {
		rng, utilities := rand.New(rand.NewPCG(seed, uint64(len(found)*starts+start))), matrix(len(found)+1, len(s.Items))
		for class, u := range utilities {
			if class < len(found) && start%2 == 0 {
				copy(u, found[class])
			} else {
				floats.AddScaled(u, 0.5, some[rng.IntN(len(some))].screens.net[:len(u)])
				floats.Scale(min(1, 2/floats.Norm(u, math.Inf(1))), u)
			}
		}
		trials[start] = newMixture(some, utilities)
		likelihoods[start] = trials[start].improve(trialRounds)
	})
	m := newMixture(s.people, trials[floats.MaxIdx(likelihoods)].utilities)
	m.improve(mostRounds)
	return m
}

// A mixture is a latent class model while it is fitted. Its matrices have a row for each class.
type mixture struct {
	people                  []respondent
	sizes                   []float64
	utilities               [][]float64
	likelihoods, membership [][]float64
	// dispersion is how much more people's counts vary about their class's than the logit expects, and at least 1.
	dispersion float64
}

func newMixture(people []respondent, utilities [][]float64) *mixture {
	classes := len(utilities)
	return &mixture{people: people, sizes: slices.Repeat([]float64{1 / float64(classes)}, classes), utilities: utilities,
		likelihoods: matrix(classes, len(people)), membership: matrix(classes, len(people))}
}

// improve runs EM until it gains next to nothing, and returns the log-likelihood.
func (m *mixture) improve(rounds int) float64 {
	const settled = 1e-4
	last := math.Inf(-1)
	for round := 0; ; round++ {
		us := make([]utilities, len(m.sizes))
		scoring.ParallelEach(len(m.sizes), func(class int) {
			us[class] = make(utilities, len(m.utilities[class])+1)
			for item, u := range m.utilities[class] {
				us[class].set(int32(item), u)
			}
			for i := range m.people {
				m.likelihoods[class][i] = m.people[i].logLikelihood(us[class])
			}
		})
		likelihood := m.expect(1)
		if round == rounds || math.Abs(likelihood-last) < settled*float64(len(m.people)) {
			return likelihood
		}
		observed, expected := make([]float64, len(m.sizes)), make([]float64, len(m.sizes))
		scoring.ParallelEach(len(m.sizes), func(class int) { observed[class], expected[class] = m.maximize(class, us[class]) })
		last, m.dispersion = likelihood, max(1, mean(observed)/mean(expected))
	}
}

// expect sets the membership, and returns the log-likelihood, with each person's divided by a dispersion.
func (m *mixture) expect(dispersion float64) (sum float64) {
	for i := range m.people {
		highest, total := math.Inf(-1), 0.0
		for class := range m.sizes {
			highest = max(highest, m.likelihoods[class][i])
		}
		for class, size := range m.sizes {
			m.membership[class][i] = size * math.Exp((m.likelihoods[class][i]-highest)/dispersion)
			total += m.membership[class][i]
		}
		for class := range m.sizes {
			m.membership[class][i] /= total
		}
		sum += highest/dispersion + math.Log(total)
	}
	return sum
}

// maximize takes a damped Newton step for each of a class's utilities. It returns
// the squared residuals of its members' counts, and what the logit expects of them.
func (m *mixture) maximize(class int, us utilities) (observed, expected float64) {
	const priorVariance, damping, negligible = 10, 0.8, 1e-3
	sums := make([]struct{ gradient, information, own float64 }, len(us))
	var c chances
	for i, weight := range m.membership[class] {
		if weight < negligible {
			continue
		}
		r := &m.people[i]
		for s := range r.screens.screens {
			sc := &r.screens.screens[s]
			us.chances(sc, &c)
			for position, item := range sc.shown {
				best, worst := c[position].best, c[position].worst
				sums[item].own += best - worst
				sums[item].information += weight * (best*(1-best) + worst*(1-worst))
			}
		}
		for _, item := range r.seen {
			residual := r.screens.net[item] - sums[item].own
			sums[item].gradient, sums[item].own = sums[item].gradient+weight*residual, 0
			observed += weight * residual * residual
		}
	}
	u := m.utilities[class]
	for item := range u {
		step := (sums[item].gradient - u[item]/priorVariance) / (sums[item].information + 1.0/priorVariance)
		u[item] += damping * min(max(step, -1), 1)
		expected += sums[item].information
	}
	floats.AddConst(-mean(u), u)
	m.sizes[class] = max(mean(m.membership[class]), 1e-9)
	return observed, expected
}

// segments orders the classes by their members, and drops any that has none.
func (m *mixture) segments() *Segments {
	members, chances := make([]float64, len(m.sizes)), matrix(len(m.people), len(m.sizes))
	for i, own := range chances {
		for class := range own {
			own[class] = m.membership[class][i]
		}
		members[floats.MaxIdx(own)]++
	}
	order := slices.DeleteFunc(descending(members), func(class int32) bool { return members[class] == 0 })
	s := &Segments{Probabilities: matrix(len(m.people), len(order))}
	for segment, class := range order {
		s.Utilities = append(s.Utilities, m.utilities[class])
		for i, own := range chances {
			s.Probabilities[i][segment] = own[class]
		}
	}
	for _, own := range s.Probabilities {
		s.Of = append(s.Of, int32(floats.MaxIdx(own)))
	}
	return s
}
