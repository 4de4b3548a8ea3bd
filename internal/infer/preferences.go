package infer

func (p *problem) addPreferences() { p.findIntroducers() }
