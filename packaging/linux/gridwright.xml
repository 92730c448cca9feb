<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gridwright-level">
    <comment>Gridwright level</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridwright"/>
    <glob pattern="*.gwlevel"/>
  </mime-type>
  <mime-type type="application/x-gridwright-match">
    <comment>Gridwright match</comment>
    <sub-class-of type="application/json"/>
    <icon name="gridwright"/>
    <glob pattern="*.gwmatch"/>
  </mime-type>
  <mime-type type="application/x-gridwright-pack">
    <comment>Gridwright pack</comment>
    <sub-class-of type="application/zip"/>
    <icon name="gridwright"/>
    <glob pattern="*.gwpack"/>
  </mime-type>
</mime-info>
