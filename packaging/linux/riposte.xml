<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-riposte">
    <comment>Riposte fight</comment>
    <sub-class-of type="application/json"/>
    <icon name="riposte"/>
    <glob pattern="*.riposte"/>
  </mime-type>
</mime-info>
