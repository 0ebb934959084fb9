"""The practice chain's node. Only this package imports py-evm; others use `wallet.practice.process`."""
