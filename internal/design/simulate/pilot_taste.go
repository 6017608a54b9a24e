package simulate

import (
	"extrema/internal/study"
	"extrema/scoring"
)

// fewestRepeats is the fewest pairs of one person's showings of an item that can show tastes.
const fewestRepeats = 200

// tasteShare places the pilot's selfAgreement between those of people without tastes and without noise.
func (m pilotModel) tasteShare(whole float64) (share float64, known bool, err error) {
	// Beside clickers, careful people would seem to agree with themselves more than with others.
	js, agreements := &m.pilot.Judgments, scoring.Agreements(&m.pilot.Judgments)
	observed, known := selfAgreement(js.Filter(func(i int) bool { return !agreements[js.At(i).Annotator].Flagged }))
	if !known {
		return 0, false, nil
	}
	var ends [2]float64
	for end := range ends {
		ends[end], err = m.mean(whole, float64(end), func(data *study.Dataset, _ uint64) float64 {
			lead, _ := selfAgreement(&data.Judgments)
			return lead
		})
		if err != nil {
			return 0, false, err
		}
	}
	if ends[1] <= ends[0] {
		return 0, false, nil
	}
	return max(0, min(1, (observed-ends[0])/(ends[1]-ends[0]))), true, nil
}

// selfAgreement returns how much more alike two picks of an item are from one person than from two.
// A best counts 1 and a worst −1, and likeness is the mean of their product.
func selfAgreement(js *scoring.Judgments) (lead float64, known bool) {
	type picks struct{ shown, net float64 }
	byAnnotator := make([][]int, js.Annotators)
	for i := range js.Len() {
		byAnnotator[js.At(i).Annotator] = append(byAnnotator[js.At(i).Annotator], i)
	}
	own, everyones := map[int32]picks{}, make([]picks, js.Items)
	var same, different picks // summed over pairs
	// One person at a time keeps the map small, which saves a fifth of a large pilot's time.
	for _, judged := range byAnnotator {
		clear(own)
		for _, i := range judged {
			j := js.At(i)
			for position, item := range j.Shown {
				var pick float64
				if position == j.Best {
					pick++
				}
				if position == j.Worst {
					pick--
				}
				mine, all := own[item], everyones[item]
				same = picks{same.shown + mine.shown, same.net + pick*mine.net}
				different = picks{different.shown + all.shown - mine.shown, different.net + pick*(all.net-mine.net)}
				own[item], everyones[item] = picks{mine.shown + 1, mine.net + pick}, picks{all.shown + 1, all.net + pick}
			}
		}
	}
	return same.net/max(1, same.shown) - different.net/max(1, different.shown), min(same.shown, different.shown) >= fewestRepeats
}
