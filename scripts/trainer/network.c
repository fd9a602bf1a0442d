/* The network and its gradient. The forward pass mirrors kabal_engine.blind.network. */
#include <string.h>

#include "trainer.h"

/* Written with vectors, so that a whole layer's sums stay in registers. */
enum { LANES = 16, FIRST_VECTORS = FIRST_UNITS / LANES, SECOND_VECTORS = SECOND_UNITS / LANES };
enum { DIRECT = SECOND_UNITS - 1 };
typedef float Vector __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float)), may_alias));
#define EACH(index, count) _Pragma("GCC unroll 16") for (int index = 0; index < (count); index++)

static int list_active(const Units *units, int *active) {
    int count = 0;
    for (int unit = 0; unit < FIRST_UNITS; unit++) {
        active[count] = unit;
        count += units->first[unit] > 0;
    }
    return count;
}

float log_odds(const Network *network, const Facts *facts, int stage, Units *units) {
    Vector first[FIRST_VECTORS] = {0}, second[SECOND_VECTORS];
    for (int index = 0; index < facts->count; index++) {
        const Vector *row = (const Vector *)network->first[facts->rows[index]];
        EACH(part, FIRST_VECTORS) first[part] += row[part];
    }
    EACH(part, FIRST_VECTORS) ((Vector *)units->first)[part] = first[part];

    int active[FIRST_UNITS], count = list_active(units, active);
    EACH(part, SECOND_VECTORS) second[part] = ((const Vector *)network->second[stage][FIRST_UNITS])[part];
    for (int index = 0; index < count; index++) {
        const Vector *row = (const Vector *)network->second[stage][active[index]];
        EACH(part, SECOND_VECTORS) second[part] += row[part] * units->first[active[index]];
    }
    EACH(part, SECOND_VECTORS) ((Vector *)units->second)[part] = second[part];

    float total = units->second[DIRECT];
    for (int unit = 0; unit < DIRECT; unit++) total += MAX(units->second[unit], 0) * network->output[stage][unit];
    return total;
}

/* `error` is the derivative of the loss by the log-odds. */
void add_gradient(const Network *network, const Facts *facts, int stage, const Units *units, float error, Network *sum) {
    float second[SECOND_UNITS], first[FIRST_UNITS] = {0};
    for (int unit = 0; unit < DIRECT; unit++) {
        second[unit] = units->second[unit] > 0 ? error * network->output[stage][unit] : 0;
        sum->output[stage][unit] += error * MAX(units->second[unit], 0);
    }
    second[DIRECT] = error;
    for (int unit = 0; unit < SECOND_UNITS; unit++) sum->second[stage][FIRST_UNITS][unit] += second[unit];

    int active[FIRST_UNITS], count = list_active(units, active);
    for (int index = 0; index < count; index++) {
        int from = active[index];
        float total = 0;
        for (int unit = 0; unit < SECOND_UNITS; unit++) total += second[unit] * network->second[stage][from][unit];
        first[from] = total;
        Vector *row = (Vector *)sum->second[stage][from];
        EACH(part, SECOND_VECTORS) row[part] += ((Vector *)second)[part] * units->first[from];
    }
    for (int index = 0; index < facts->count; index++) {
        Vector *row = (Vector *)sum->first[facts->rows[index]];
        EACH(part, FIRST_VECTORS) row[part] += ((Vector *)first)[part];
    }
}
