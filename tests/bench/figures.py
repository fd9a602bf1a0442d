def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]
