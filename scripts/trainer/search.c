/* The searches. Mirrors search, ordering, trimming and endgame in kabal_engine.blind. */
#include <stdlib.h>
#include <string.h>

#include "trainer.h"

enum { LAST_CHANCE_FACTOR = 4, LAST_CHANCE_MINIMUM = 60, MET_SLOTS = 4 * MOST_NODES };

/* The steps that are waiting to be tried, as a heap, and the tables that have been met, as a hash table. */
static Lead frontier[MOST_NODES * MOST_STEPS];
static int waiting;
static struct { uint64_t key, search; } met[MET_SLOTS];
static uint64_t searches;

static void push(Lead lead) {
    int at = waiting++;
    for (; at && frontier[(at - 1) / 2].promise <= lead.promise; at = (at - 1) / 2) frontier[at] = frontier[(at - 1) / 2];
    frontier[at] = lead;
}

static Lead pop(void) {
    Lead best = frontier[0], last = frontier[--waiting];
    int at = 0;
    for (int child = 1; child < waiting; at = child, child = 2 * at + 1) {
        child += child + 1 < waiting && frontier[child + 1].promise > frontier[child].promise;
        if (frontier[child].promise <= last.promise) break;
        frontier[at] = frontier[child];
    }
    frontier[at] = last;
    return best;
}

static void begin(void) {
    searches++;
    waiting = 0;
    push((Lead){.parent = -1, .step = {0, HOME, HOME}});
}

static bool is_new(const Table *table) {
    uint64_t key = key_of(table), slot = key >> 32;
    for (; met[slot %= MET_SLOTS].search == searches; slot++)
        if (met[slot].key == key) return false;
    met[slot].key = key;
    met[slot].search = searches;
    return true;
}

/* The two piles as a step leaves them. The one that stands for the foundation is left empty. */
static void piles_after(const Table *table, Step step, Pile *source, Pile *target) {
    *source = step.source == HOME ? (Pile){0} : table->piles[step.source];
    *target = step.target == HOME ? (Pile){0} : table->piles[step.target];
    move_cards(step.source == HOME ? NULL : source, step.target == HOME ? NULL : target, step.card);
}

static float column_promise(const float *promises, const Pile *pile, bool spared) {
    Facts facts;
    facts.count = 0;
    add_column_facts(pile, spared, &facts);
    float total = 0;
    for (int index = 0; index < facts.count; index++) total += promises[facts.rows[index]];
    return total;
}

static int kind_of(const Table *table, Step step, Step previous, const Pile *left, CardSet heads) {
    int footing = ON_FOUNDATION, uncovered = step.card;
    if (step.source != HOME && left->size) {
        uncovered = last_of(left);
        footing = takes(uncovered) & BIT(step.card) ? ON_HOLDER : ON_MISFIT;
    } else if (step.source != HOME) {
        uncovered = -1;
        footing = left->hidden ? ON_HIDDEN : ON_NOTHING;
    }
    int landing = step.target == HOME ? 0 : table->piles[step.target].size ? 1 : 2;
    bool ready = uncovered >= 0 && is_ready(table, uncovered);
    bool wanted = uncovered >= 0 && takes(uncovered) & heads;
    bool follows = previous.source == step.source || previous.source == step.target || previous.target == step.target;
    return (footing * 3 + landing) * 8 + ready * 4 + wanted * 2 + follows;
}

static void push_leads(const Weights *weights, Search *found, int number) {
    const Node *node = &found->nodes[number];
    const Table *table = &node->table;
    int stage = stage_of(table), reach = reach_of(table);
    const float *by_fact = weights->column_promise[stage];
    float outlook = node->value, before[COLUMNS];
    for (int unit = 0; unit < FIRST_UNITS; unit++)
        outlook += MAX(node->units.first[unit], 0) * weights->unit_promise[stage][unit];
    CardSet heads = 0;
    for (int index = 0; index < COLUMNS; index++) {
        const Pile *pile = &table->piles[index];
        before[index] = column_promise(by_fact, pile, index >= reach);
        if (pile->size) heads |= BIT(pile->cards[run_start(pile)]);
    }
    Step steps[MOST_STEPS];
    for (int index = 0, count = list_steps(table, steps); index < count; index++) {
        Step step = steps[index];
        Pile source, target;
        piles_after(table, step, &source, &target);
        int kind = kind_of(table, step, node->step, &source, heads);
        float promise = outlook + weights->step_promise[stage][kind];
        if (step.source != HOME) promise += column_promise(by_fact, &source, step.source >= reach) - before[step.source];
        if (step.target != HOME) promise += column_promise(by_fact, &target, step.target >= reach) - before[step.target];
        Lead lead = {promise, found->lead_count++, number, kind, step};
        push(found->leads[lead.number] = lead);
    }
}

static void advance(Node *node, int number, Step step, CardSet unseen) {
    take_step(&node->table, step);
    if (node->turned_at < 0 && step.source != HOME && is_blank(&node->table.piles[step.source])) {
        node->turned_at = number;
        node->turn = turn_of(&node->table, unseen);
    }
}

static void add_ending(Search *found, int number) {
    int at = found->ending_count++;
    for (; at && found->nodes[found->endings[at - 1]].value < found->nodes[number].value; at--)
        found->endings[at] = found->endings[at - 1];
    found->endings[at] = number;
}

/* Leaves the endings best first. Some card must still be unseen. */
void search(const Weights *weights, const Table *table, int effort, Search *found) {
    int stage = stage_of(table), patience = MIN(MAX(effort * LAST_CHANCE_FACTOR, LAST_CHANCE_MINIMUM), MOST_NODES);
    CardSet unseen = unseen_cards(table);
    found->count = found->lead_count = found->ending_count = 0;
    for (begin(); waiting && found->count < (found->ending_count ? MIN(effort, patience) : patience);) {
        Lead lead = pop();
        int number = found->count;
        Node *node = &found->nodes[number];
        *node = number ? found->nodes[lead.parent] : (Node){.table = *table, .turn = {-1, 0}, .turned_at = -1};
        node->parent = lead.parent, node->step = lead.step, node->lead = lead.number;
        if (number) advance(node, number, lead.step, unseen);
        for (Step step; forced_step(&node->table, &step);) advance(node, number, step, unseen);
        if (!is_new(&node->table)) continue;
        Facts facts;
        describe(&node->table, unseen, node->turn, &facts);
        node->value = log_odds(&weights->network, &facts, stage, &node->units);
        if (table->stock || node->turned_at >= 0) add_ending(found, number);
        push_leads(weights, found, found->count++);
    }
}

/* Appends the steps that lead to a node, with the forced ones, and takes them. */
static int retrace(const Search *found, int number, Table *table, Step *line, bool *turns) {
    const Node *node = &found->nodes[number];
    int length = number ? retrace(found, node->parent, table, line, turns) : 0;
    Step step = node->step;
    for (bool more = number || forced_step(table, &step); more; more = forced_step(table, &step)) {
        if (length == MOST_LINE) abort();
        take_step(table, step);
        turns[length] = step.source != HOME && is_blank(&table->piles[step.source]);
        line[length++] = step;
    }
    return length;
}

static int piles_touched(Step step) {
    int foundation = COLUMNS + (step.card & 3);
    return 1 << (step.source == HOME ? foundation : step.source) | 1 << (step.target == HOME ? foundation : step.target);
}

/* The table just before the ending's first new card is shown. */
void play_up_to_new_card(const Table *start, const Search *found, int ending, Table *table) {
    Step line[MOST_LINE];
    bool turns[MOST_LINE];
    *table = *start;
    int length = retrace(found, ending, table, line, turns), least = INT32_MAX;
    for (int last = 0; last < length; last++) {
        if (!turns[last]) continue;
        Step needed[MOST_LINE];
        int count = 0, turned = 0, empty = 0;
        for (int index = last, touched = piles_touched(line[last]); index >= 0; index--) {
            if (!(touched & piles_touched(line[index]))) continue;
            touched |= piles_touched(line[index]);
            turned += turns[index];
            needed[count++] = line[index];
        }
        if (turned > 1) continue;
        Table after = *start;
        for (int index = count; index--;) take_step(&after, needed[index]);
        for (int index = 0; index < COLUMNS; index++) empty += is_empty(&after.piles[index]);
        if (count - empty * MOST_LINE < least) least = count - empty * MOST_LINE, *table = after;
    }
}

static int disorder_of(const Pile *pile) {
    int disorder = 0, lowest = RANKS;
    for (int depth = 0; depth < pile->size; depth++) {
        int card = pile->cards[depth];
        if (card >> 2 > lowest) disorder += takes(pile->cards[depth - 1]) & BIT(card) ? 1 : 4;
        lowest = MIN(lowest, card >> 2);
    }
    return disorder;
}

static int untidiness_of(const Pile *pile) { return 2 * disorder_of(pile) + pile->size + 2 * (pile->size > 0); }

/* With every card in sight: whether the search finds a way to leave no card over a lower one. */
bool can_finish(const Table *start, int effort) {
    static Table tables[MOST_NODES];
    int count = 0;
    for (begin(); waiting && count < MIN(effort, MOST_NODES);) {
        Lead lead = pop();
        Table *table = &tables[count];
        *table = count ? tables[lead.parent] : *start;
        if (count) take_step(table, lead.step);
        for (Step step; forced_step(table, &step);) take_step(table, step);
        if (!is_new(table)) continue;
        int disorder = 0, total = 0, before[COLUMNS];
        for (int index = 0; index < COLUMNS; index++) {
            disorder += disorder_of(&table->piles[index]);
            total += before[index] = untidiness_of(&table->piles[index]);
        }
        if (!disorder) return true;
        Step steps[MOST_STEPS];
        for (int index = 0, step_count = list_steps(table, steps); index < step_count; index++) {
            Step step = steps[index];
            Pile source, target;
            piles_after(table, step, &source, &target);
            int after = total + untidiness_of(&source) + untidiness_of(&target);
            after -= (step.source == HOME ? 0 : before[step.source]) + (step.target == HOME ? 0 : before[step.target]);
            push((Lead){.promise = -after, .parent = count, .step = step});
        }
        count++;
    }
    return false;
}
