package network

func updatePortable(to, from *Row, rows []Row, added, removed []int32) {
	sum := *from
	for _, input := range added {
		for i, weight := range &rows[input] {
			sum[i] += weight
		}
	}
	for _, input := range removed {
		for i, weight := range &rows[input] {
			sum[i] -= weight
		}
	}
	*to = sum
}

func outputPortable(hidden *Row, mixing *Mixing, head *Head) int32 {
	var sum int32
	mixed := mixing.Bias
	for i, unit := range hidden {
		if unit > 0 {
			clipped := int32(min(unit, HiddenOne))
			sum += clipped * int32(head.Hidden[i])
			for j := range mixed {
				mixed[j] += clipped * int32(mixing.Weights[j][i])
			}
		}
	}
	for j, unit := range mixed {
		sum += max(unit, 0) / WeightOne * head.Mixers[j]
	}
	return sum
}
