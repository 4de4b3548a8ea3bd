package features

// Knobs overrides settings during cross-validation.
var Knobs map[string]float64

// Knob returns a setting.
func Knob(name string, value float64) float64 {
	if Knobs != nil {
		if set, ok := Knobs[name]; ok {
			return set
		}
	}
	return value
}
