/* Self-play, and learning from it. docs/contributing.md explains the method. */
#include <math.h>
#include <string.h>

#include "trainer.h"

enum { GROUP = 3, MEMORY = 1 << 18, BATCH = 128, FINISH_EFFORT = 400 };
enum { PARAMETERS = sizeof(Network) / sizeof(float) };

/* Described in schedule.py. */
typedef struct {
    int games, effort, rivals, deep_effort;
    float deep_share, replays, rate, decay, shared_error, order_rate, temperature, consolation;
} Lesson;

/* Rival endings of one search, each with the chance that it had once the same new cards had been shown. */
typedef struct { int size, stage; float targets[GROUP]; Facts facts[GROUP]; } Group;

_Alignas(64) Weights weights;
static _Alignas(64) Network gradient, mean, variance;
static Group memory[MEMORY];
static long remembered, updates;
static float owed;
static uint64_t random_state;

/* SplitMix64. */
static double uniform(void) {
    uint64_t bits = random_state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return ((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static float chance_at(float log_odds) { return 1 / (1 + expf(-log_odds)); }

static void randomise(void *numbers, size_t bytes, float spread) {
    for (size_t index = 0; index < bytes / sizeof(float); index++) ((float *)numbers)[index] = (2 * uniform() - 1) * spread;
}

void start(uint64_t seed) {
    random_state = seed;
    remembered = updates = owed = 0;
    memset(&mean, 0, sizeof mean);
    memset(&variance, 0, sizeof variance);
    memset(&weights, 0, sizeof weights);
    Network *network = &weights.network;
    randomise(network->first, sizeof network->first, 0.03f);
    randomise(network->second[0], sizeof network->second[0], 0.15f);
    randomise(network->output[0], sizeof network->output[0], 0.3f);
    /* The stages start alike, so that they pull the first layer the same way. */
    for (int stage = 1; stage < STAGES; stage++) {
        memcpy(network->second[stage], network->second[0], sizeof network->second[0]);
        memcpy(network->output[stage], network->output[0], sizeof network->output[0]);
    }
}

static void learn_group(const Lesson *lesson, const Group *group) {
    Units units[GROUP];
    float errors[GROUP], shared = 0;
    for (int index = 0; index < group->size; index++) {
        float value = log_odds(&weights.network, &group->facts[index], group->stage, &units[index]);
        errors[index] = chance_at(value) - group->targets[index];
        shared += errors[index] / group->size;
    }
    for (int index = 0; index < group->size; index++) {
        float error = errors[index] - (1 - lesson->shared_error) * shared;
        add_gradient(&weights.network, &group->facts[index], group->stage, &units[index], error, &gradient);
    }
}

/* One step of AdamW on recent groups. */
static void learn_batch(const Lesson *lesson) {
    long window = MIN(remembered / 4 + 1, MEMORY);
    for (int index = 0; index < BATCH; index++)
        learn_group(lesson, &memory[(remembered - 1 - (long)(uniform() * window)) % MEMORY]);
    float rate = lesson->rate * sqrtf(1 - powf(0.999f, ++updates)), kept = 1 - lesson->rate * lesson->decay;
    float *w = (float *)&weights.network, *g = (float *)&gradient, *m = (float *)&mean, *v = (float *)&variance;
    for (int index = 0; index < PARAMETERS; index++) {
        float slope = g[index] + 1e-12f; /* Never zero, or the averages would sink into slow subnormal numbers. */
        m[index] += 0.1f * (slope - m[index]);
        v[index] += 0.001f * (slope * slope - v[index]);
        w[index] = kept * w[index] - rate * m[index] / (sqrtf(v[index]) + 1e-3f);
        g[index] = 0;
    }
}

static void raise_promise(const Node *parent, const Lead *lead, float change) {
    const Table *table = &parent->table;
    int stage = stage_of(table);
    Table after = *table;
    take_step(&after, lead->step);
    Facts gained = {0}, lost = {0};
    for (int index = 0; index < COLUMNS; index++) {
        if (index != lead->step.source && index != lead->step.target) continue;
        add_column_facts(&after.piles[index], index >= reach_of(table), &gained);
        add_column_facts(&table->piles[index], index >= reach_of(table), &lost);
    }
    for (int index = 0; index < gained.count; index++) weights.column_promise[stage][gained.rows[index]] += change;
    for (int index = 0; index < lost.count; index++) weights.column_promise[stage][lost.rows[index]] -= change;
    weights.step_promise[stage][lead->kind] += change;
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        weights.unit_promise[stage][unit] += change * MAX(parent->units.first[unit], 0);
}

/* Searches deeper than usual, and makes each step to the best ending likelier to be tried before the other leads. */
static void learn_order(const Lesson *lesson, const Table *table) {
    static Search found;
    static double odds[MOST_NODES * MOST_STEPS], changes[MOST_NODES * MOST_STEPS];
    search(&weights, table, lesson->deep_effort, &found);
    if (!found.ending_count) return;
    const Node *best = &found.nodes[found.endings[0]];
    float highest = -INFINITY;
    int length = 0;
    for (int index = 0; index < found.lead_count; index++) highest = MAX(highest, found.leads[index].promise);
    for (int index = 0; index < found.lead_count; index++) {
        odds[index] = exp(fmax(-600, (found.leads[index].promise - highest) / lesson->temperature));
        changes[index] = 0;
    }
    /* A negative sign marks the steps on the way, which do not compete with each other. */
    for (const Node *node = best; node->parent >= 0; node = &found.nodes[node->parent]) odds[node->lead] *= -1, length++;
    for (const Node *node = best; node->parent >= 0; node = &found.nodes[node->parent]) {
        double own = -odds[node->lead], total = own;
        int count = 0;
        for (; count < found.lead_count && found.leads[count].parent < node - found.nodes; count++)
            total += MAX(odds[count], 0);
        for (int index = 0; index < count; index++) changes[index] -= MAX(odds[index], 0) / total;
        changes[node->lead] += 1 - own / total;
    }
    /* The steps of one line pull the same way, so a long line would overshoot. */
    float rate = lesson->order_rate * 4 / MAX(length, 4);
    for (const Lead *lead = found.leads; lead < found.leads + found.lead_count; lead++)
        if (fabs(changes[lead->number]) > 1e-4)
            raise_promise(&found.nodes[lead->parent], lead, rate * changes[lead->number]);
}

/* Unseen cards are all alike to the player, so whatever is shown next comes off one shuffled pack. */
static int show_cards(Table *table, const uint8_t *pack) {
    int shown = 0;
    for (Pile *pile = table->piles; pile < table->piles + COLUMNS; pile++)
        if (is_blank(pile)) pile->hidden--, pile->cards[pile->size++] = pack[shown++];
    if (shown) return shown;
    for (; shown < reach_of(table); shown++) move_cards(NULL, &table->piles[shown], pack[shown]);
    table->stock -= shown;
    return shown;
}

/* The chance of winning from a table, by search. It leaves no endings if the game is decided. */
static float assess(const Lesson *lesson, const Table *table, Search *found) {
    int hidden = 0, home = 0;
    for (int index = 0; index < COLUMNS; index++) hidden += table->piles[index].hidden;
    for (int suit = 0; suit < 4; suit++) home += table->foundations[suit];
    found->count = found->ending_count = 0;
    if (hidden || table->stock) search(&weights, table, lesson->effort, found);
    else if (can_finish(table, FINISH_EFFORT)) return 1;
    if (found->ending_count) return chance_at(found->nodes[found->endings[0]].value);
    return lesson->consolation * (home + 2 * COLUMNS - hidden) / (PACK + 2 * COLUMNS);
}

/* Picks the best ending, and rivals that are played differently, mostly from among the next best. */
static int choose_endings(const Lesson *lesson, const Table *table, const Search *found, int *chosen, Table *played) {
    static int candidates[MOST_NODES];
    static bool has_ending[MOST_NODES];
    memset(has_ending, 0, found->count);
    int count = 0, size = 0;
    for (int index = 0; index < found->ending_count; index++) {
        int ending = found->endings[index], turned_at = found->nodes[ending].turned_at;
        if (turned_at < 0 || !has_ending[turned_at]) candidates[count++] = ending;
        if (turned_at >= 0) has_ending[turned_at] = true;
    }
    bool in_doubt = fabsf(found->nodes[candidates[0]].value) < 3.5f;
    int wanted = count > 1 && in_doubt ? MIN(1 + lesson->rivals, GROUP) : 1;
    for (int tries = 0; size < wanted && tries < 2 * wanted; tries++) {
        chosen[size] = candidates[tries ? (int)pow(count, uniform()) : 0];
        play_up_to_new_card(table, found, chosen[size], &played[size]);
        bool differs = true;
        for (int other = 0; other < size; other++) differs &= key_of(&played[other]) != key_of(&played[size]);
        size += differs;
    }
    return size;
}

static bool play_game(const Lesson *lesson) {
    static Search found;
    uint8_t pack[PACK] = {0};
    for (int card = 0; card < PACK; card++) {
        int place = uniform() * (card + 1);
        pack[card] = pack[place];
        pack[place] = card;
    }
    Table table = {.stock = PACK - 3 * COLUMNS};
    for (int index = 0; index < COLUMNS; index++) table.piles[index].hidden = 3;
    int shown = show_cards(&table, pack);
    float chance = assess(lesson, &table, &found);
    while (found.ending_count) {
        if (uniform() < lesson->deep_share) learn_order(lesson, &table);
        int chosen[GROUP];
        Table played[GROUP];
        Group *group = &memory[remembered++ % MEMORY];
        group->stage = stage_of(&table);
        group->size = choose_endings(lesson, &table, &found, chosen, played);
        for (int index = 0; index < group->size; index++) {
            const Node *node = &found.nodes[chosen[index]];
            describe(&node->table, unseen_cards(&table), node->turn, &group->facts[index]);
        }
        /* The best ending comes last, so that the game goes on from its search. */
        for (int index = group->size; index--;) {
            int count = show_cards(&played[index], pack + shown);
            chance = group->targets[index] = assess(lesson, &played[index], &found);
            if (!index) shown += count;
        }
        table = played[0];
        for (owed += lesson->replays; owed >= BATCH; owed -= BATCH) learn_batch(lesson);
    }
    return chance == 1;
}

/* Plays a lesson's games, learning as it goes. Returns how many it won. */
int teach(const Lesson *lesson) {
    int won = 0;
    for (int game = 0; game < lesson->games; game++) won += play_game(lesson);
    return won;
}
