package infer

func (c *Candidates) choosesPoints() bool          { return false }
func (c *Candidates) choosePoints(*Summary) []Pick { return nil }
func (c *Candidates) countSupport(*Summary)        {}
