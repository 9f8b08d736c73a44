T = dict(
    whim=12, ghost=1, now=0.15, harm=0.6, oppfc=0, join=0.0, cut=0, K=24, M=24, obs=1, hub=0, lead=0
)
