package scoring

import "slices"

// A panel gathers people's records, one item at a time.
type panel struct {
	records []tasteRecord
	// onItem is zero but for the people who have answered on the present item.
	onItem []itemRecord
	people []int32
}

// An itemRecord sums one person's residuals on one item. Pairs are ordered, and are of
// answers in different units.
type itemRecord struct {
	// unit is the last one in which they answered, from 1, and the earlier sums are from before it.
	unit                        int
	slope, weight               float64
	earlierSlope, earlierWeight float64
	// products and ownPairs are over pairs of their own answers, and anyPairs over those that start with one.
	products, ownPairs, anyPairs float64
}

// add takes the residuals on an item. Answers to one tuple share its rivals, whoever gives
// them, so the units are tuples, or single answers if there is only one tuple.
func (p *panel) add(list []residual, score, sensitivity float64) (total excess, o overlap) {
	var slope, weight, squares float64
	for _, r := range list {
		slope, weight, squares = slope+r.slope, weight+r.weight, squares+r.weight*r.weight
	}
	allPairs := weight*weight - squares
	if allPairs <= 1e-9*squares {
		return total, o
	}
	products, pairs := p.gather(list, slope/weight, weight)
	var concentration, ownPairs, anyPairs float64
	for _, person := range p.people {
		r := &p.onItem[person]
		concentration, ownPairs, anyPairs = concentration+r.weight*r.weight, ownPairs+r.ownPairs, anyPairs+r.weight*r.anyPairs
	}
	o = overlap{acrossAnswers: (concentration - squares) / allPairs, sensitivity: sensitivity}
	pairs = max(pairs, 1e-9*squares)
	o.acrossTuples = ownPairs / pairs
	// Residuals are from the item's mean, which has taken up part of each person's taste.
	concentration /= weight * weight
	expected := o.acrossTuples - 2*anyPairs/weight/pairs + concentration
	position, meanProduct, perWeight := score/sensitivity, products/pairs, 1/weight
	for _, person := range p.people {
		r, record := &p.onItem[person], &p.records[person]
		share, trend := r.weight*perWeight, r.slope*position
		record.trend, record.trendSquares = record.trend+trend, record.trendSquares+trend*trend
		record.trendWeight += r.weight * position * position
		record.leverage += r.weight * (share - concentration)
		own := excess{r.products - r.ownPairs*meanProduct, r.ownPairs * (1 - 2*share + concentration - expected)}
		record.add(own)
		total.add(own)
		record.stretchWeight += r.ownPairs * position * position
		*r = itemRecord{}
	}
	return total, o
}

// gather fills onItem and people. It returns the products and the weight of all pairs.
func (p *panel) gather(list []residual, mean, weight float64) (products, pairs float64) {
	people, count := slices.Grow(p.people[:0], len(list))[:len(list)], 0
	manyTuples := list[0].tuple != list[len(list)-1].tuple
	for start, end := 0, 0; start < len(list); start = end {
		unitSlope, unitWeight := 0.0, list[start].weight
		for end++; manyTuples && end < len(list) && list[end].tuple == list[start].tuple; end++ {
			unitWeight += list[end].weight
		}
		for _, r := range list[start:end] {
			own, slope := &p.onItem[r.annotator], r.slope-mean*r.weight
			// Written first and then counted, since a branch here would often be mispredicted.
			if people[count] = r.annotator; own.unit == 0 {
				count++
			}
			if own.unit != end {
				own.unit, own.earlierSlope, own.earlierWeight = end, own.slope, own.weight
			}
			own.slope, own.weight = own.slope+slope, own.weight+r.weight
			own.products += 2 * slope * own.earlierSlope
			own.ownPairs += 2 * r.weight * own.earlierWeight
			own.anyPairs += r.weight * (weight - unitWeight)
			unitSlope += slope
		}
		products -= unitSlope * unitSlope // All the centred slopes sum to zero.
		pairs += unitWeight * (weight - unitWeight)
	}
	p.people = people[:count]
	return products, pairs
}
