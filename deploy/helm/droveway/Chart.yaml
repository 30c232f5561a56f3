apiVersion: v2
name: droveway
description: A horizontally sharded zone server that runs the NPCs of an online world.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
