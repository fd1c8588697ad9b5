// The weight of one sample.
float get_weight(sample each) { return each.weight; }
