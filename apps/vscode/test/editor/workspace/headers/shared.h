typedef struct {
  float value, weight;
} sample;
