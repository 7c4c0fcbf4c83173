- insert:
    - id: buddy
      name: dsh-buddy
