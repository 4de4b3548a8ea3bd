package infer

func (g *ground) sample(picks []int, _ uint64) ([]int, error)      { return picks, nil }
func (g *ground) minimumRisk(picks []int, _ uint64) ([]int, error) { return picks, nil }
