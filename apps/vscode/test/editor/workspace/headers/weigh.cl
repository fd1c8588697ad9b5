#include "shared.h"
#include "weights.h"

kernel void weigh(global sample *samples) { samples->value *= get_weight(*samples); }
