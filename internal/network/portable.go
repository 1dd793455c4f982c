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

func dotPortable(hidden, weights *Row) (sum int32) {
	for i, unit := range hidden {
		sum += int32(min(max(unit, 0), HiddenOne)) * int32(weights[i])
	}
	return sum
}
